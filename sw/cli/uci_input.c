#include "cli/uci_input.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 4096 };

static void add(uci_input *input, unsigned char byte) {
    const bool ends_line = byte == '\n' || byte == '\r';
    if (!input->skipping)
        input->waiting[input->size++] = (char)(ends_line ? '\n' : byte < ' ' ? ' ' : byte);
    input->skipping &= !ends_line;
}

bool uci_input_is_stuck(const uci_input *input) {
    return input->ended || input->size == UCI_MAX_LINE;
}

void uci_input_fill(uci_input *input, bool wait) {
    struct pollfd source = {.fd = STDIN_FILENO, .events = POLLIN};
    for (int timeout = wait ? -1 : 0; !uci_input_is_stuck(input); timeout = 0) {
        if (poll(&source, 1, timeout) <= 0)
            return;
        unsigned char chunk[CHUNK];
        const size_t room = UCI_MAX_LINE - input->size;
        const ssize_t count = read(STDIN_FILENO, chunk, room < CHUNK ? room : CHUNK);
        for (ssize_t i = 0; i < count; i++)
            add(input, chunk[i]);
        if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) {
            input->ended = true;
            add(input, '\n');
        }
        input->waiting[input->size] = '\0';
        if (wait || input->skipping)
            return;
    }
}

void uci_input_drop(uci_input *input, char *start, size_t length) {
    input->size -= length;
    memmove(start, start + length, input->size - (size_t)(start - input->waiting) + 1);
}

char *uci_input_next(uci_input *input, bool *too_long) {
    const char *end;
    while (!(end = strchr(input->waiting, '\n')) && !uci_input_is_stuck(input))
        uci_input_fill(input, true);
    if (!input->size)
        return NULL;
    input->skipping |= *too_long = !end;
    const size_t length = end ? (size_t)(end - input->waiting) : 0;
    memcpy(input->line, input->waiting, length);
    input->line[length] = '\0';
    uci_input_drop(input, input->waiting, end ? length + 1 : input->size);
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    return input->line + (strncmp(input->line, byte_order_mark, 3) ? 0 : 3);
}

char *uci_word(char **text) {
    char *word = *text + strspn(*text, " ");
    *text = word + strcspn(word, " ");
    if (**text)
        *(*text)++ = '\0';
    return *word ? word : NULL;
}
