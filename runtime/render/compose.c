#include "render/compose.h"

#include <stdbool.h>
#include <stddef.h>
#include <uchar.h>

enum {
  FIRST_MARK = 0x300,
  FIRST_HANGUL_LEAD = 0x1100,
  FIRST_HANGUL_VOWEL = 0x1161,
  FIRST_HANGUL_TAIL = 0x11a8,
  FIRST_HANGUL_SYLLABLE = 0xac00,
  HANGUL_LEADS = 19,
  HANGUL_VOWELS = 21,
  HANGUL_ENDINGS = 28, // none, and each tail
};

// Each letter that takes the mark is followed by the two joined.
static const struct {
  uint32_t mark;
  const char32_t *pairs;
} MARKS[] = {
    {0x300, U"AÀEÈIÌOÒUÙaàeèiìoòuùÜǛüǜNǸnǹЕЀИЍеѐиѝĒḔēḕ"
            U"ŌṐōṑWẀwẁÂẦâầĂẰăằÊỀêềÔỒôồƠỜơờƯỪưừYỲyỳἀἂἁἃ"
            U"ἈἊἉἋἐἒἑἓἘἚἙἛἠἢἡἣἨἪἩἫἰἲἱἳἸἺἹἻὀὂὁὃὈὊὉὋὐὒὑὓ"
            U"ὙὛὠὢὡὣὨὪὩὫαὰεὲηὴιὶοὸυὺωὼΑᾺΕῈΗῊ᾿῍ϊῒΙῚ῾῝ϋῢ"
            U"ΥῪ¨῭ΟῸΩῺ"},
    {0x301, U"AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕ"
            U"SŚsśZŹzźÜǗüǘGǴgǵÅǺåǻÆǼæǽØǾøǿ¨΅ΑΆΕΈΗΉΙΊΟΌ"
            U"ΥΎΩΏϊΐαάεέηήιίϋΰοόυύωώϒϓГЃКЌгѓкќÇḈçḉĒḖēḗ"
            U"ÏḮïḯKḰkḱMḾmḿÕṌõṍŌṒōṓPṔpṕŨṸũṹWẂwẃÂẤâấĂẮăắ"
            U"ÊẾêếÔỐôốƠỚơớƯỨưứἀἄἁἅἈἌἉἍἐἔἑἕἘἜἙἝἠἤἡἥἨἬἩἭ"
            U"ἰἴἱἵἸἼἹἽὀὄὁὅὈὌὉὍὐὔὑὕὙὝὠὤὡὥὨὬὩὭ᾿῎῾῞"},
    {0x302, U"AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝ"
            U"WŴwŵYŶyŷZẐzẑẠẬạậẸỆẹệỌỘọộ"},
    {0x303, U"AÃNÑOÕaãnñoõIĨiĩUŨuũVṼvṽÂẪâẫĂẴăẵEẼeẽÊỄêễ"
            U"ÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
    {0x304, U"AĀaāEĒeēIĪiīOŌoōUŪuūÜǕüǖÄǞäǟȦǠȧǡÆǢæǣǪǬǫǭ"
            U"ÖȪöȫÕȬõȭȮȰȯȱYȲyȳИӢиӣУӮуӯGḠgḡḶḸḷḹṚṜṛṝαᾱΑᾹ"
            U"ιῑΙῙυῡΥῩ"},
    {0x306, U"AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўЖӁжӂАӐаӑ"
            U"ЕӖеӗȨḜȩḝẠẶạặαᾰΑᾸιῐΙῘυῠΥῨ"},
    {0x307, U"CĊcċEĖeėGĠgġIİZŻzżAȦaȧOȮoȯBḂbḃDḊdḋFḞfḟHḢ"
            U"hḣMṀmṁNṄnṅPṖpṗRṘrṙSṠsṡŚṤśṥŠṦšṧṢṨṣṩTṪtṫWẆ"
            U"wẇXẊxẋYẎyẏſẛ"},
    {0x308, U"AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋϒϔЕЁІЇеё"
            U"іїАӒаӓӘӚәӛЖӜжӝЗӞзӟИӤиӥОӦоӧӨӪөӫЭӬэӭУӰуӱЧӴ"
            U"чӵЫӸыӹHḦhḧÕṎõṏŪṺūṻWẄwẅXẌxẍtẗ"},
    {0x309, U"AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủ"
            U"ƯỬưửYỶyỷ"},
    {0x30a, U"AÅaåUŮuůwẘyẙ"},
    {0x30b, U"OŐoőUŰuűУӲуӳ"},
    {0x30c, U"CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzžAǍaǎ"
            U"IǏiǐOǑoǒUǓuǔÜǙüǚGǦgǧKǨkǩƷǮʒǯjǰHȞhȟ"},
    {0x30f, U"AȀaȁEȄeȅIȈiȉOȌoȍRȐrȑUȔuȕѴѶѵѷ"},
    {0x311, U"AȂaȃEȆeȇIȊiȋOȎoȏRȒrȓUȖuȗ"},
    {0x313, U"αἀΑἈεἐΕἘηἠΗἨιἰΙἸοὀΟὈυὐωὠΩὨρῤ"},
    {0x314, U"αἁΑἉεἑΕἙηἡΗἩιἱΙἹοὁΟὉυὑΥὙωὡΩὩρῥΡῬ"},
    {0x31b, U"OƠoơUƯuư"},
    {0x323, U"BḄbḅDḌdḍHḤhḥKḲkḳLḶlḷMṂmṃNṆnṇRṚrṛSṢsṣTṬtṭ"
            U"VṾvṿWẈwẉZẒzẓAẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưự"
            U"YỴyỵ"},
    {0x324, U"UṲuṳ"},
    {0x325, U"AḀaḁ"},
    {0x326, U"SȘsșTȚtț"},
    {0x327, U"CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţEȨeȩDḐdḑ"
            U"HḨhḩ"},
    {0x328, U"AĄaąEĘeęIĮiįUŲuųOǪoǫ"},
    {0x32d, U"DḒdḓEḘeḙLḼlḽNṊnṋTṰtṱUṶuṷ"},
    {0x32e, U"HḪhḫ"},
    {0x330, U"EḚeḛIḬiḭUṴuṵ"},
    {0x331, U"BḆbḇDḎdḏKḴkḵLḺlḻNṈnṉRṞrṟTṮtṯZẔzẕhẖ"},
    {0x342, U"ἀἆἁἇἈἎἉἏἠἦἡἧἨἮἩἯἰἶἱἷἸἾἹἿὐὖὑὗὙὟὠὦὡὧὨὮὩὯαᾶ"
            U"¨῁ηῆ᾿῏ιῖϊῗ῾῟υῦϋῧωῶ"},
    {0x345, U"ἀᾀἁᾁἂᾂἃᾃἄᾄἅᾅἆᾆἇᾇἈᾈἉᾉἊᾊἋᾋἌᾌἍᾍἎᾎἏᾏἠᾐἡᾑἢᾒἣᾓ"
            U"ἤᾔἥᾕἦᾖἧᾗἨᾘἩᾙἪᾚἫᾛἬᾜἭᾝἮᾞἯᾟὠᾠὡᾡὢᾢὣᾣὤᾤὥᾥὦᾦὧᾧ"
            U"ὨᾨὩᾩὪᾪὫᾫὬᾬὭᾭὮᾮὯᾯὰᾲαᾳάᾴᾶᾷΑᾼὴῂηῃήῄῆῇΗῌὼῲωῳ"
            U"ώῴῶῷΩῼ"},
    {0x3099, U"かがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてで"
             U"とどはばひびふぶへべほぼうゔゝゞカガキギクグケゲコゴサザ"
             U"シジスズセゼソゾタダチヂツヅテデトドハバヒビフブヘベホボ"
             U"ウヴワヷヰヸヱヹヲヺヽヾ"},
    {0x309a, U"はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
};

// Syllables are numbered by their parts. A character below a range wraps round to far above it.
static uint32_t compose_hangul(uint32_t letter, uint32_t mark) {
  uint32_t lead = letter - FIRST_HANGUL_LEAD;
  uint32_t vowel = mark - FIRST_HANGUL_VOWEL;
  if (lead < HANGUL_LEADS && vowel < HANGUL_VOWELS) {
    return FIRST_HANGUL_SYLLABLE + (lead * HANGUL_VOWELS + vowel) * HANGUL_ENDINGS;
  }
  uint32_t syllable = letter - FIRST_HANGUL_SYLLABLE;
  uint32_t tail = mark - FIRST_HANGUL_TAIL;
  bool is_open =
      syllable < HANGUL_LEADS * HANGUL_VOWELS * HANGUL_ENDINGS && syllable % HANGUL_ENDINGS == 0;
  return is_open && tail < HANGUL_ENDINGS - 1 ? letter + tail + 1 : 0;
}

static uint32_t find_joined(const char32_t *pairs, uint32_t letter) {
  while (*pairs && *pairs != letter) {
    pairs += 2;
  }
  return *pairs ? pairs[1] : 0;
}

uint32_t compose_pair(uint32_t letter, uint32_t mark) {
  if (mark < FIRST_MARK) {
    return 0;
  }
  for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++) {
    if (MARKS[i].mark == mark) {
      return find_joined(MARKS[i].pairs, letter);
    }
  }
  return compose_hangul(letter, mark);
}
