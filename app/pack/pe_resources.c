#include "pack/pe_resources.h"

#include <string.h>

/* Offsets in the file, from the "PE" signature, and in a section's header. */
enum { SIGNATURE_PLACE = 0x3c };
enum {
    SECTION_COUNT = 6,
    OPTIONAL_SIZE = 20,
    OPTIONAL = 24,
    INITIALISED_SIZE = OPTIONAL + 8,
    SECTION_ALIGNMENT = OPTIONAL + 32,
    FILE_ALIGNMENT = OPTIONAL + 36,
    IMAGE_SIZE = OPTIONAL + 56,
    HEADERS_SIZE = OPTIONAL + 60,
    CHECKSUM = OPTIONAL + 64,
    RESOURCE_ADDRESS = OPTIONAL + 128,
    RESOURCE_SIZE = OPTIONAL + 132
};
enum { VIRTUAL_SIZE = 8, VIRTUAL_ADDRESS = 12, RAW_SIZE = 16, RAW_PLACE = 20, FLAGS = 36, SECTION_HEADER = 40 };

enum { MAGIC_64_BIT = 0x20b, READABLE_DATA = 0x40000040, MAX_FILE_ALIGNMENT = 1 << 16 };
enum { TABLE_HEADER = 16, TABLE_ENTRY = 8, DATA_ENTRY = 16, DATA_ALIGNMENT = 8 };
#define LEADS_TO_TABLE 0x80000000U

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/* Returns where it starts. */
static size_t add_table(buffer *section, size_t entries) {
    size_t start = section->size;
    buffer_add_zeros(section, TABLE_HEADER + entries * TABLE_ENTRY);
    buffer_set_number(section, start + TABLE_HEADER - 2, (uint32_t)entries, 2);
    return start;
}

/* It leads to whatever is added next. */
static void set_entry(buffer *section, size_t table, size_t index, size_t number, uint32_t kind) {
    size_t entry = table + TABLE_HEADER + index * TABLE_ENTRY;
    buffer_set_number(section, entry, (uint32_t)number, 4);
    buffer_set_number(section, entry + 4, (uint32_t)section->size | kind, 4);
}

static size_t count_of_type(const pe_resource *first, const pe_resource *end) {
    size_t count = 1;
    while (first + count < end && first[count].type == first->type) count++;
    return count;
}

/* A tree of types, numbers and languages, and after it the contents. */
static void add_tree(buffer *section, size_t address, const pe_resource *resources, size_t count) {
    const pe_resource *end = resources + count;
    size_t type_count = 0, type = 0;
    for (const pe_resource *first = resources; first < end; first += count_of_type(first, end)) type_count++;
    size_t types = add_table(section, type_count);
    size_t content = section->size + type_count * TABLE_HEADER + count * (TABLE_HEADER + 2 * TABLE_ENTRY + DATA_ENTRY);
    for (const pe_resource *first = resources; first < end; first += count_of_type(first, end)) {
        set_entry(section, types, type++, first->type, LEADS_TO_TABLE);
        size_t numbers = add_table(section, count_of_type(first, end));
        for (size_t i = 0; i < count_of_type(first, end); i++) {
            set_entry(section, numbers, i, i + 1, LEADS_TO_TABLE);
            size_t languages = add_table(section, 1);
            set_entry(section, languages, 0, RESOURCE_LANGUAGE, 0);
            buffer_add_number(section, (uint32_t)(address + content), 4, false);
            buffer_add_number(section, (uint32_t)first[i].content.size, 4, false);
            buffer_add_zeros(section, DATA_ENTRY - 8);
            content += round_up(first[i].content.size, DATA_ALIGNMENT);
        }
    }
    for (size_t i = 0; i < count; i++) {
        buffer_add(section, resources[i].content.bytes, resources[i].content.size);
        buffer_align(section, DATA_ALIGNMENT);
        section->failed |= resources[i].content.failed;
    }
}

bool pe_add_resources(buffer *program, const pe_resource *resources, size_t count) {
    size_t pe = buffer_number(program, SIGNATURE_PLACE, 4);
    size_t sections = buffer_number(program, pe + SECTION_COUNT, 2),
           address = buffer_number(program, pe + IMAGE_SIZE, 4);
    size_t header = pe + OPTIONAL + buffer_number(program, pe + OPTIONAL_SIZE, 2) + sections * SECTION_HEADER;
    size_t headers_end = buffer_number(program, pe + HEADERS_SIZE, 4);
    size_t page = buffer_number(program, pe + SECTION_ALIGNMENT, 4),
           block = buffer_number(program, pe + FILE_ALIGNMENT, 4);
    if (!buffer_has(program, pe, "PE") || buffer_number(program, pe + OPTIONAL, 2) != MAGIC_64_BIT) return false;
    if (header + SECTION_HEADER > headers_end || headers_end > program->size) return false;
    if (page == 0 || block == 0 || block > MAX_FILE_ALIGNMENT) return false;

    buffer section = {0};
    add_tree(&section, address, resources, count);
    buffer_align(program, block);
    size_t stored = round_up(section.size, block);
    const size_t fields[][2] = {
        {header + VIRTUAL_SIZE, section.size},
        {header + VIRTUAL_ADDRESS, address},
        {header + RAW_SIZE, stored},
        {header + RAW_PLACE, program->size},
        {header + FLAGS, READABLE_DATA},
        {pe + INITIALISED_SIZE, buffer_number(program, pe + INITIALISED_SIZE, 4) + stored},
        {pe + IMAGE_SIZE, address + round_up(section.size, page)},
        {pe + CHECKSUM, 0}, /* which means none; Windows asks for one only of drivers */
        {pe + RESOURCE_ADDRESS, address},
        {pe + RESOURCE_SIZE, section.size},
    };
    memcpy(program->bytes + header, (const char[SECTION_HEADER]){".rsrc"}, SECTION_HEADER);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        buffer_set_number(program, fields[i][0], (uint32_t)fields[i][1], 4);
    buffer_set_number(program, pe + SECTION_COUNT, (uint32_t)sections + 1, 2);
    buffer_add(program, section.bytes, section.size);
    buffer_align(program, block);
    program->failed |= section.failed;
    buffer_release(&section);
    return true;
}
