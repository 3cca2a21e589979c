// Custom properties: a list of typed entries, or in a class's value and before Tiled 1.2, a plain
// JSON object.
#include "formats/tiled_reader.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum {
  MOST_TYPES = 256,
  BYTES_A_VALUE = 256,
};

static TiledProperties read_members(TiledReader *reader, Node object, Node types,
                                    const TiledClass *class);

static TiledPropertyType type_of(const char *name, const JsonValue *value) {
  static const struct {
    const char *name;
    TiledPropertyType type;
  } types[] = {
      {"int", TILED_PROPERTY_NUMBER},   {"float", TILED_PROPERTY_NUMBER},
      {"bool", TILED_PROPERTY_BOOLEAN}, {"color", TILED_PROPERTY_COLOR},
      {"file", TILED_PROPERTY_FILE},    {"object", TILED_PROPERTY_OBJECT},
      {"class", TILED_PROPERTY_CLASS},  {"list", TILED_PROPERTY_LIST},
  };
  static const TiledPropertyType by_value[] = {
      [JSON_NULL] = TILED_PROPERTY_STRING,   [JSON_FALSE] = TILED_PROPERTY_BOOLEAN,
      [JSON_TRUE] = TILED_PROPERTY_BOOLEAN,  [JSON_NUMBER] = TILED_PROPERTY_NUMBER,
      [JSON_STRING] = TILED_PROPERTY_STRING, [JSON_ARRAY] = TILED_PROPERTY_LIST,
      [JSON_OBJECT] = TILED_PROPERTY_CLASS,
  };
  for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
    if (strcmp(name, types[i].name) == 0) {
      return types[i].type;
    }
  }
  return by_value[value ? value->type : JSON_NULL];
}

static const char *read_text(TiledReader *reader, TiledPropertyType type, Node value) {
  if (!value.value || value.value->type != JSON_STRING || value.value->size == 0) {
    return "";
  }
  char text[TILED_PATH_LIMIT + 1];
  if (type == TILED_PROPERTY_FILE) {
    tiled_path(reader, value, text);
  } else if (type == TILED_PROPERTY_COLOR) {
    Color color = tiled_color(reader, value, (Color){0});
    snprintf(text, sizeof text, "#%02lx%02lx%02lx%02lx", lroundf(color.r * 255),
             lroundf(color.g * 255), lroundf(color.b * 255), lroundf(color.a * 255));
  } else {
    return tiled_keep(reader, value.value->string, value.value->size);
  }
  return tiled_keep(reader, text, strlen(text));
}

// A map spells the key in small letters, and a project file does not.
static TiledClass *class_of(TiledReader *reader, Node declaration) {
  const char *in_project = tiled_text(reader, declaration, "propertyType", "");
  return tiled_find_class(reader, tiled_text(reader, declaration, "propertytype", in_project),
                          NULL);
}

// In XML, members are inside the entry; in JSON they are its value. Only the outermost class adds
// defaults: they hold those of its members' classes, as it has changed them.
static TiledProperties read_class_value(TiledReader *reader, Node entry, Node value,
                                        TiledClass *class) {
  bool is_outermost = !reader->is_in_class_value;
  reader->is_in_class_value |= class != NULL;
  TiledProperties members = entry.file->is_xml ? tiled_read_properties(reader, entry)
                                               : read_members(reader, value, (Node){0}, class);
  reader->is_in_class_value = !is_outermost;
  return is_outermost ? tiled_with_defaults(reader, class, entry, members) : members;
}

static void read_value(TiledReader *reader, Node entry, Node value, TiledClass *class,
                       TiledProperty *property) {
  bool is_xml = entry.file->is_xml;
  property->text = "";
  switch (property->type) {
  case TILED_PROPERTY_NUMBER:
  case TILED_PROPERTY_OBJECT:
    property->number = tiled_number(reader, value, DBL_MAX, 0);
    break;
  case TILED_PROPERTY_BOOLEAN:
    property->number = tiled_flag(reader, value, false);
    break;
  case TILED_PROPERTY_CLASS:
    property->members = read_class_value(reader, entry, value, class);
    break;
  case TILED_PROPERTY_LIST:
    property->members =
        tiled_read_entries(reader, is_xml ? (NodeList){entry, "item"} : (NodeList){value, NULL});
    break;
  default:
    property->text = read_text(reader, property->type, value);
  }
}

static TiledProperties allocate_for(TiledReader *reader, NodeList list) {
  return (TiledProperties){tiled_allocate(reader, tiled_count(reader, list), sizeof(TiledProperty)),
                           0};
}

TiledProperties tiled_read_entries(TiledReader *reader, NodeList list) {
  TiledProperties properties = allocate_for(reader, list);
  TILED_EACH(reader, entry, list) {
    Node value = tiled_member(entry, "value");
    if (!value.value) {
      value = tiled_member(entry, ""); // XML writes several lines as the element's text
    }
    TiledProperty property = {.name = tiled_name(reader, entry, "name", "")};
    property.type = type_of(tiled_text(reader, entry, "type", ""), value.value);
    read_value(reader, entry, value, class_of(reader, entry), &property);
    properties.items[properties.count++] = property;
  }
  return properties;
}

// The class, or else `types`, may say what each member is; otherwise its JSON type does.
static TiledProperties read_members(TiledReader *reader, Node object, Node types,
                                    const TiledClass *class) {
  NodeList list = {object, NULL};
  TiledProperties properties = allocate_for(reader, list);
  // Each lookup walks the types, so a huge table of them is not consulted.
  bool typed = types.value && types.value->size <= MOST_TYPES;
  TILED_EACH(reader, value, list) {
    TiledProperty property = {.name = tiled_keep(reader, value.value->key, value.value->key_size)};
    Node declaration = tiled_class_member(reader, class, property.name);
    const char *type = typed ? tiled_text(reader, types, property.name, "") : "";
    property.type = type_of(tiled_text(reader, declaration, "type", type), value.value);
    read_value(reader, value, value, class_of(reader, declaration), &property);
    properties.items[properties.count++] = property;
  }
  return properties;
}

TiledProperties tiled_read_members(TiledReader *reader, Node object) {
  return read_members(reader, object, (Node){0}, NULL);
}

TiledProperties tiled_read_properties(TiledReader *reader, Node owner) {
  Node properties = tiled_member(owner, "properties");
  if (!properties.value) {
    return (TiledProperties){0};
  }
  if (owner.file->is_xml) {
    return tiled_read_entries(reader, (NodeList){properties, "property"});
  }
  if (properties.value->type == JSON_OBJECT) {
    return read_members(reader, properties, tiled_member(owner, "propertytypes"), NULL);
  }
  return tiled_read_entries(reader, (NodeList){properties, NULL});
}

size_t tiled_text_weight(const char *text) {
  return strlen(text) / BYTES_A_VALUE;
}

size_t tiled_properties_weight(TiledProperties properties) {
  size_t weight = (size_t)properties.count;
  for (int i = 0; i < properties.count; i++) {
    const TiledProperty *property = &properties.items[i];
    weight += tiled_text_weight(property->name) + tiled_text_weight(property->text) +
              tiled_properties_weight(property->members);
  }
  return weight;
}

void tiled_inherit(TiledReader *reader, Node heir, size_t weight) {
  reader->inherited_total += weight;
  if (reader->inherited_total > TILED_INHERITED_LIMIT) {
    tiled_fail(reader, heir,
               "the map takes more than the limit of %d properties and points from its templates, "
               "tiles, classes and groups; give those fewer, or split the map",
               TILED_INHERITED_LIMIT);
  }
}
