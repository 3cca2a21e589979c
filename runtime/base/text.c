#include "base/text.h"

#include <string.h>

#include "base/shift_jis.h"

enum {
  BYTE_ORDER_MARK = 0xFEFF,
  HIGH_SURROGATE = 0xD800,
  LOW_SURROGATE = 0xDC00,
  SURROGATE_END = 0xE000,
  FIRST_PAIRED = 0x10000,
  LAST_CODE_POINT = 0x10FFFF,
  SNIFFED_BYTES = 512,
  FIRST_FOREIGN_BYTE = 0xA1, // below it, Windows-1252 has its quotes, dashes and no-break space
  LONGEST_WESTERN_RUN = 3,   // of accented letters within a word
};

// Bytes 0x80 to 0x9F; the others equal their code points. The five that Windows-1252 leaves
// unassigned stand for themselves, so that every byte survives a round trip.
static const uint16_t WINDOWS_1252[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};

static bool is_surrogate(uint32_t unit) {
  return unit >= HIGH_SURROGATE && unit < SURROGATE_END;
}

// The size of the valid character at the start of the bytes, or 0.
static size_t read_character(const uint8_t *bytes, size_t size, uint32_t *code_point) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, FIRST_PAIRED};
  if (bytes[0] < 0x80) {
    *code_point = bytes[0];
    return 1;
  }
  size_t length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
  if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || length > size) {
    return 0;
  }
  uint32_t value = bytes[0] & (0x7FU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xC0) != 0x80) {
      return 0;
    }
    value = value << 6 | (bytes[i] & 0x3FU);
  }
  *code_point = value;
  return value >= smallest[length] && value <= LAST_CODE_POINT && !is_surrogate(value) ? length : 0;
}

uint32_t text_next(const char *utf8, size_t size, size_t *offset) {
  uint32_t code_point = 0;
  size_t length = read_character((const uint8_t *)utf8 + *offset, size - *offset, &code_point);
  *offset += length > 0 ? length : 1;
  return length > 0 ? code_point : TEXT_REPLACEMENT;
}

size_t text_put(uint32_t code_point, char *utf8) {
  static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
  size_t length = 1 + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= FIRST_PAIRED);
  for (size_t i = length - 1; i > 0; i--) {
    utf8[i] = (char)(0x80 | (code_point & 0x3F));
    code_point >>= 6;
  }
  utf8[0] = (char)(leads[length] | code_point);
  return length;
}

size_t text_valid_size(const char *utf8, size_t size) {
  const uint8_t *bytes = (const uint8_t *)utf8;
  size_t offset = 0;
  while (offset < size) {
    uint32_t code_point = 0;
    size_t length =
        bytes[offset] < 0x80 ? 1 : read_character(bytes + offset, size - offset, &code_point);
    if (length == 0) {
      break;
    }
    offset += length;
  }
  return offset;
}

void text_place(const char *utf8, size_t size, size_t offset, TextPlace *place) {
  *place = (TextPlace){1, 1};
  for (size_t at = 0; at < offset && at < size;) {
    uint32_t character = text_next(utf8, size, &at);
    if (character == '\n' || (character == '\r' && (at == size || utf8[at] != '\n'))) {
      *place = (TextPlace){place->line + 1, 1};
    } else {
      place->column++;
    }
  }
}

static bool starts_with(const char *bytes, size_t size, const char *mark, size_t mark_size) {
  return size >= mark_size && memcmp(bytes, mark, mark_size) == 0;
}

// Code and data are largely ASCII, which in UTF-16 puts a zero in every other byte.
static TextEncoding guess_unmarked(const char *bytes, size_t size) {
  size_t sniffed = size < SNIFFED_BYTES ? size : SNIFFED_BYTES;
  size_t little = 0;
  size_t big = 0;
  for (size_t i = 0; i + 1 < sniffed; i += 2) {
    little += bytes[i] != 0 && bytes[i + 1] == 0;
    big += bytes[i] == 0 && bytes[i + 1] != 0;
  }
  if (little > 2 * big && little * 32 >= sniffed) {
    return TEXT_UTF16_LE;
  }
  if (big > 2 * little && big * 32 >= sniffed) {
    return TEXT_UTF16_BE;
  }
  if (text_valid_size(bytes, size) == size) {
    return TEXT_UTF8;
  }
  return shift_jis_is_likely(bytes, size) ? TEXT_SHIFT_JIS : TEXT_UNKNOWN;
}

static TextEncoding guess_encoding(const char *bytes, size_t size) {
  if (starts_with(bytes, size, "\xEF\xBB\xBF", 3)) {
    return TEXT_UTF8_BOM;
  }
  if (starts_with(bytes, size, "\xFF\xFE", 2)) {
    return TEXT_UTF16_LE_BOM;
  }
  if (starts_with(bytes, size, "\xFE\xFF", 2)) {
    return TEXT_UTF16_BE_BOM;
  }
  return guess_unmarked(bytes, size);
}

static bool is_utf16(TextEncoding encoding) {
  return encoding >= TEXT_UTF16_LE && encoding <= TEXT_UTF16_BE_BOM;
}

static bool is_big_endian(TextEncoding encoding) {
  return encoding == TEXT_UTF16_BE || encoding == TEXT_UTF16_BE_BOM;
}

static size_t mark_size(TextEncoding encoding) {
  if (encoding == TEXT_UTF8_BOM) {
    return 3;
  }
  return encoding == TEXT_UTF16_LE_BOM || encoding == TEXT_UTF16_BE_BOM ? 2 : 0;
}

static uint32_t read_unit(const char *bytes, bool big_endian) {
  return (uint32_t)(uint8_t)bytes[!big_endian] << 8 | (uint8_t)bytes[big_endian];
}

static bool from_utf16(const char *bytes, size_t size, bool big_endian, Bytes *utf8, Error *error) {
  if (size % 2 != 0) {
    return error_set(error, "the UTF-16 text stops in the middle of a character; save it again");
  }
  Bytes text = {memory_new(size / 2 * 3 + 1, 1), 0};
  for (size_t at = 0; at < size; at += 2) {
    uint32_t unit = read_unit(bytes + at, big_endian);
    if (is_surrogate(unit)) {
      at += 2;
      uint32_t low = at < size ? read_unit(bytes + at, big_endian) : 0;
      if (unit >= LOW_SURROGATE || low < LOW_SURROGATE || low >= SURROGATE_END) {
        TextPlace place;
        text_place(text.data, text.size, text.size, &place);
        memory_free(text.data);
        return error_set(error, "line %d has a broken UTF-16 character; save the file as UTF-8",
                         place.line);
      }
      unit = FIRST_PAIRED + ((unit - HIGH_SURROGATE) << 10 | (low - LOW_SURROGATE));
    }
    text.size += text_put(unit, text.data + text.size);
  }
  *utf8 = text;
  return true;
}

bool text_decode(const char *bytes, size_t size, Bytes *utf8, TextEncoding *encoding,
                 Error *error) {
  *utf8 = (Bytes){0};
  if (starts_with(bytes, size, "\xFF\xFE\0\0", 4) || starts_with(bytes, size, "\0\0\xFE\xFF", 4)) {
    return error_set(error, "the text is UTF-32; save it as UTF-8 or UTF-16");
  }
  *encoding = guess_encoding(bytes, size);
  size_t mark = mark_size(*encoding);
  const char *body = mark > 0 ? bytes + mark : bytes;
  if (is_utf16(*encoding)) {
    return from_utf16(body, size - mark, is_big_endian(*encoding), utf8, error);
  }
  *utf8 = *encoding == TEXT_SHIFT_JIS ? shift_jis_decode(bytes, size)
                                      : (Bytes){memory_copy(body, size - mark), size - mark};
  return true;
}

static bool is_letter(uint8_t byte) {
  return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

// A run of one byte is a rule or a row of dots.
static bool is_foreign_word(const uint8_t *bytes, size_t size, size_t from, size_t to) {
  bool is_varied = memcmp(bytes + from, bytes + from + 1, to - from - 1) != 0;
  bool is_in_word = (from > 0 && is_letter(bytes[from - 1])) || (to < size && is_letter(bytes[to]));
  return is_varied && (!is_in_word || to - from > LONGEST_WESTERN_RUN);
}

// Western accents stand in ones and twos among plain letters. Other scripts make whole words.
bool text_is_foreign(const char *text, size_t size) {
  const uint8_t *bytes = (const uint8_t *)text;
  size_t foreign = 0;
  size_t western = 0;
  for (size_t from = 0, to = 0; from < size; from = to + 1) {
    for (to = from; to < size && bytes[to] >= FIRST_FOREIGN_BYTE;) {
      to++;
    }
    if (to > from && is_foreign_word(bytes, size, from, to)) {
      foreign += to - from;
    } else {
      western += to - from;
    }
  }
  return foreign > western;
}

bool text_refuse_foreign(Error *error) {
  return error_set(error, "this text is in an encoding that is not read, such as EUC-JP, GBK or "
                          "Windows-1251; save the file as UTF-8");
}

static uint32_t from_windows_1252(uint8_t byte) {
  return byte >= 0x80 && byte < 0xA0 ? WINDOWS_1252[byte - 0x80] : byte;
}

bool text_decode_data(const char *bytes, size_t size, Bytes *utf8, TextEncoding *encoding,
                      Error *error) {
  if (!text_decode(bytes, size, utf8, encoding, error)) {
    return false;
  }
  if (*encoding == TEXT_UNKNOWN) {
    *encoding = TEXT_WINDOWS_1252;
    memory_free(utf8->data);
    *utf8 = (Bytes){memory_new(size * 3 + 1, 1), 0};
    for (size_t i = 0; i < size; i++) {
      utf8->size += text_put(from_windows_1252((uint8_t)bytes[i]), utf8->data + utf8->size);
    }
  }
  return true;
}

static void put_unit(Bytes *bytes, uint32_t unit, bool big_endian) {
  bytes->data[bytes->size + !big_endian] = (char)(unit >> 8);
  bytes->data[bytes->size + big_endian] = (char)unit;
  bytes->size += 2;
}

static Bytes to_utf16(const char *utf8, size_t size, TextEncoding encoding) {
  bool big_endian = is_big_endian(encoding);
  Bytes bytes = {memory_new(size * 2 + 3, 1), 0};
  if (mark_size(encoding) > 0) {
    put_unit(&bytes, BYTE_ORDER_MARK, big_endian);
  }
  for (size_t at = 0; at < size;) {
    uint32_t code_point = text_next(utf8, size, &at);
    if (code_point >= FIRST_PAIRED) {
      put_unit(&bytes, HIGH_SURROGATE + ((code_point - FIRST_PAIRED) >> 10), big_endian);
      code_point = LOW_SURROGATE + (code_point & 0x3FF);
    }
    put_unit(&bytes, code_point, big_endian);
  }
  return bytes;
}

// -1 when Windows-1252 lacks the character.
static int windows_1252_byte(uint32_t code_point) {
  if (code_point < 0x80) {
    return (int)code_point;
  }
  for (int byte = 0x80; byte <= 0xFF; byte++) {
    if (from_windows_1252((uint8_t)byte) == code_point) {
      return byte;
    }
  }
  return -1;
}

static bool to_windows_1252(const char *utf8, size_t size, Bytes *bytes, Error *error) {
  Bytes text = {memory_new(size + 1, 1), 0};
  for (size_t at = 0; at < size;) {
    uint32_t code_point = text_next(utf8, size, &at);
    int byte = windows_1252_byte(code_point);
    if (byte < 0) {
      memory_free(text.data);
      return error_set(error, "Windows-1252 has no character U+%04X; save the file as UTF-8",
                       code_point);
    }
    text.data[text.size++] = (char)byte;
  }
  *bytes = text;
  return true;
}

bool text_encode(const char *utf8, size_t size, TextEncoding encoding, Bytes *bytes, Error *error) {
  *bytes = (Bytes){0};
  if (encoding == TEXT_SHIFT_JIS) {
    return shift_jis_encode(utf8, size, bytes, error);
  }
  if (encoding == TEXT_WINDOWS_1252) {
    return to_windows_1252(utf8, size, bytes, error);
  }
  if (is_utf16(encoding)) {
    *bytes = to_utf16(utf8, size, encoding);
    return true;
  }
  size_t mark = mark_size(encoding);
  *bytes = (Bytes){memory_new(mark + size + 1, 1), mark + size};
  if (mark > 0) {
    text_put(BYTE_ORDER_MARK, bytes->data);
  }
  memcpy(bytes->data + mark, utf8, size);
  return true;
}
