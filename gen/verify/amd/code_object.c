/* Loads the ELF file as the runtime would, and finds each instruction in the listing after it. */
#include "amd/code_object.h"

#include <elf.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "amd/decode.h"

enum { RELATIVE64 = 13, ABSOLUTE64 = 3, PAGE = 4096 };

typedef struct {
  const char *line;
  _Atomic(const amd_instruction *) decoded;
} slot;

struct amd_object {
  const char *file, *end;
  const Elf64_Ehdr *header;
  const Elf64_Shdr *sections;
  char *image;
  size_t image_bytes;
  unsigned chip;
  slot *slots; /* one for every four bytes of the image */
};

static void relocate(amd_object *object, const Elf64_Shdr *section, const char **error) {
  const Elf64_Rela *rows = (const void *)(object->file + section->sh_offset);
  const Elf64_Sym *symbols =
      (const void *)(object->file + object->sections[section->sh_link].sh_offset);
  for (size_t i = 0; i < section->sh_size / sizeof *rows; i++) {
    const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(rows[i].r_info)];
    uint64_t type = ELF64_R_TYPE(rows[i].r_info);
    if (type != RELATIVE64 && (type != ABSOLUTE64 || symbol->st_shndx == SHN_UNDEF))
      *error = "the code object has a relocation that the model does not know";
    uint64_t value = (uintptr_t)object->image + symbol->st_value + (uint64_t)rows[i].r_addend;
    memcpy(object->image + rows[i].r_offset, &value, sizeof value);
  }
}

/* An instruction's line ends in `// ADDRESS: WORDS`. */
static void index_listing(amd_object *object) {
  const char *line = (const char *)(object->sections + object->header->e_shnum);
  for (const char *end; (end = memchr(line, '\n', (size_t)(object->end - line))); line = end + 1) {
    const char *remark = *line == '\t' ? memchr(line, '/', (size_t)(end - line)) : NULL;
    uint64_t address = remark ? strtoull(remark + 2, NULL, 16) : UINT64_MAX;
    if (address < object->image_bytes) object->slots[address / 4].line = line + 1;
  }
}

static const char *lay_out(amd_object *object) {
  const Elf64_Phdr *segments = (const void *)(object->file + object->header->e_phoff);
  for (int i = 0; i < object->header->e_phnum; i++) {
    size_t end = (segments[i].p_vaddr + segments[i].p_memsz) / PAGE * PAGE + PAGE;
    if (end > object->image_bytes) object->image_bytes = end;
  }
  if (!object->image_bytes) return "the code object is not linked";
  object->image = aligned_alloc(PAGE, object->image_bytes);
  object->slots = calloc(object->image_bytes / 4, sizeof(slot));
  if (!object->image || !object->slots) return "out of memory";
  memset(object->image, 0, object->image_bytes);
  for (int i = 0; i < object->header->e_phnum; i++) {
    const Elf64_Phdr *own = &segments[i];
    if (own->p_type == PT_LOAD)
      memcpy(object->image + own->p_vaddr, object->file + own->p_offset, own->p_filesz);
  }
  const char *error = NULL;
  for (int i = 0; i < object->header->e_shnum; i++) {
    if (object->sections[i].sh_type == SHT_RELA) relocate(object, &object->sections[i], &error);
  }
  index_listing(object);
  return error;
}

/* The notes name the target, such as amdgcn-amd-amdhsa--gfx90a. */
static unsigned named_chip(const amd_object *object) {
  static const char mark[] = "amdhsa--gfx";
  for (int i = 0; i < object->header->e_shnum; i++) {
    const Elf64_Shdr *section = &object->sections[i];
    for (size_t at = section->sh_size; section->sh_type == SHT_NOTE && at-- > 0;) {
      const char *text = object->file + section->sh_offset + at;
      if (strncmp(text, mark, strlen(mark)) != 0) continue;
      unsigned long chip = strtoul(text + strlen(mark), NULL, 16);
      return chip >= 0x801 && chip <= 0x1201 ? (unsigned)chip : 0;
    }
  }
  return 0;
}

const char *amd_load(const char *path, amd_object **object) {
  int descriptor = open(path, O_RDONLY);
  struct stat status;
  if (descriptor < 0 || fstat(descriptor, &status)) return "a code object cannot be opened";
  const char *file = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  (void)close(descriptor);
  const Elf64_Ehdr *header = (const void *)file;
  if (file == MAP_FAILED || memcmp(file, ELFMAG, SELFMAG) != 0 || header->e_machine != EM_AMDGPU)
    return "the compiler gave no code object for an AMD GPU";
  *object = malloc(sizeof **object);
  if (!*object) return "out of memory";
  **object = (amd_object){file, file + status.st_size, header, (const void *)(file + header->e_shoff)};
  (*object)->chip = named_chip(*object);
  return (*object)->chip ? lay_out(*object) : "the model does not know the code object's chip";
}

static bool is_same(const char *name, const char *wanted) { return strcmp(name, wanted) == 0; }
static bool has_part(const char *name, const char *wanted) { return strstr(name, wanted); }

static void *first_symbol(const amd_object *object, bool (*suits)(const char *, const char *), const char *wanted) {
  for (int i = 0; i < object->header->e_shnum; i++) {
    const Elf64_Shdr *section = &object->sections[i];
    if (section->sh_type != SHT_SYMTAB) continue;
    const Elf64_Sym *symbols = (const void *)(object->file + section->sh_offset);
    const char *names = object->file + object->sections[section->sh_link].sh_offset;
    for (size_t k = 0; k < section->sh_size / sizeof *symbols; k++) {
      if (suits(names + symbols[k].st_name, wanted)) return object->image + symbols[k].st_value;
    }
  }
  return NULL;
}

void *amd_symbol(const amd_object *object, const char *name) { return first_symbol(object, is_same, name); }

const void *amd_any_descriptor(const amd_object *object) { return first_symbol(object, has_part, ".kd"); }

unsigned amd_chip(const amd_object *object) { return object->chip; }

int amd_version(const amd_object *object) { return object->header->e_ident[EI_ABIVERSION] + 2; }

static slot *slot_at(const amd_object *object, uint64_t address) {
  uint64_t offset = address - (uintptr_t)object->image;
  return offset < object->image_bytes && object->slots[offset / 4].line ? &object->slots[offset / 4] : NULL;
}

void amd_text_at(const amd_object *object, uint64_t address, char *text) {
  const slot *own = slot_at(object, address);
  int length = own ? (int)strcspn(own->line, "/") : 0;
  while (length && own->line[length - 1] == ' ') length--;
  (void)snprintf(text, AMD_MAX_TEXT, "%.*s", length, own ? own->line : "");
}

static const amd_instruction *decode(amd_object *object, uint64_t address, unsigned lanes) {
  char text[AMD_MAX_TEXT];
  amd_text_at(object, address, text);
  amd_instruction *instruction = amd_decode(text, object->chip, lanes);
  if (!instruction) return NULL;
  const char *words = strchr(strchr(slot_at(object, address)->line, '/'), ':') + 1;
  instruction->first_word = (uint32_t)strtoul(words, NULL, 16);
  instruction->bytes = (uint32_t)strspn(words, " 0123456789ABCDEF") / 9 * 4;
  return instruction;
}

const amd_instruction *amd_fetch(amd_object *object, uint64_t address, unsigned lanes) {
  static pthread_mutex_t decoding = PTHREAD_MUTEX_INITIALIZER;
  slot *own = slot_at(object, address);
  if (own && !own->decoded) {
    (void)pthread_mutex_lock(&decoding);
    if (!own->decoded) own->decoded = decode(object, address, lanes);
    (void)pthread_mutex_unlock(&decoding);
  }
  return own ? own->decoded : NULL;
}
