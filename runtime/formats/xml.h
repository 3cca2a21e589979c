// XML read into the JSON reader's tree, so that one reader can serve a format that comes in both.
//
// The root is an object whose one member is the root element. An element is an object: first its
// attributes, as strings, then its child elements under their names, which may repeat. An element
// with no children keeps its text under the key "". Spans only mark where each element starts.
#pragma once

#include "formats/json.h"

// Has the JSON reader's encodings and limits, and fails in the same way. A document type with
// declarations of its own is refused: entities can expand without bound, or name other files.
JsonDocument *xml_parse(const char *bytes, size_t size, TextPlace *place, Error *error);
