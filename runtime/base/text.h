// Text as editors save it, and UTF-8 as the rest of the runtime reads it.
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

typedef enum TextEncoding {
  TEXT_UTF8,
  TEXT_UTF8_BOM,
  TEXT_UTF16_LE,
  TEXT_UTF16_LE_BOM,
  TEXT_UTF16_BE,
  TEXT_UTF16_BE_BOM,
  TEXT_SHIFT_JIS,
  TEXT_UNKNOWN,      // none of those: the bytes are kept as they are, in both directions
  TEXT_WINDOWS_1252, // such bytes, once text_decode_data has taken them as Western text
} TextEncoding;

enum {
  TEXT_REPLACEMENT = 0xFFFD, // stands for a byte that is part of no character
  TEXT_CHARACTER_SIZE = 4,   // the most bytes that one code point takes
};

// Turns a file's bytes into UTF-8 with no byte order mark, and says how they were saved. Line ends
// are left alone. Fails for broken UTF-16 and for UTF-32. The caller frees utf8->data.
bool text_decode(const char *bytes, size_t size, Bytes *utf8, TextEncoding *encoding, Error *error);

// The same, but what text_decode would call TEXT_UNKNOWN is converted from Windows-1252.
bool text_decode_data(const char *bytes, size_t size, Bytes *utf8, TextEncoding *encoding,
                      Error *error);

// For bytes that are TEXT_UNKNOWN: whether Windows-1252 would garble them, as it does EUC-JP, GBK,
// Windows-1251 and the like.
bool text_is_foreign(const char *bytes, size_t size);

// Says so, with the remedy, and returns false.
bool text_refuse_foreign(Error *error);

// The reverse of decoding: unchanged text gives back the very bytes that were decoded, but for the
// few characters that Shift-JIS has two codes for. Fails when the encoding lacks one of the
// characters. The caller frees bytes->data.
bool text_encode(const char *utf8, size_t size, TextEncoding encoding, Bytes *bytes, Error *error);

// Returns the code point at *offset, which is below size, and moves *offset past it. A byte that
// starts no valid character gives TEXT_REPLACEMENT, and moves one byte on.
uint32_t text_next(const char *utf8, size_t size, size_t *offset);

// Writes a code point as UTF-8 into room for TEXT_CHARACTER_SIZE bytes, and returns how many.
size_t text_put(uint32_t code_point, char *utf8);

// How many of the leading bytes are valid UTF-8: size when all are.
size_t text_valid_size(const char *utf8, size_t size);

// Both count from 1, the column in characters. LF, CRLF and a lone CR each end a line.
typedef struct TextPlace {
  int line, column;
} TextPlace;

// Where the byte at offset is. An offset past the end gives the end.
void text_place(const char *utf8, size_t size, size_t offset, TextPlace *place);
