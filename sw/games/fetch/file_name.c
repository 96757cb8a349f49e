#include "games/fetch/file_name.h"

#include "sources/pgn/words.h"

#include <curl/curl.h>

enum { LONGEST_NAME = 200, LONGEST_VALUE = 1024 };

/* Takes what follows the last slash of either kind, if that is fit for a name. */
static bool take_name(const char *path, size_t size, char name[NAME_MAX + 1]) {
    const char *last = path + size;
    while (last > path && last[-1] != '/' && last[-1] != '\\')
        last--;
    char text[LONGEST_NAME + 1];
    if (!ct_printable_text(last, (size_t)(path + size - last), text, sizeof text) ||
        strchr(".-", *text))
        return false;
    memcpy(name, text, sizeof text);
    return true;
}

ct_status ct_name_from_url(const char *url, ct_url_name *name, ct_error *error) {
    CURLU *parts = curl_url();
    char *path = NULL;
    const bool valid = (!strncasecmp(url, "http://", 7) || !strncasecmp(url, "https://", 8)) &&
                       !curl_url_set(parts, CURLUPART_URL, url, 0) &&
                       !curl_url_get(parts, CURLUPART_PATH, &path, CURLU_URLDECODE);
    *name = (ct_url_name){.text = "download"};
    name->is_plain = valid && take_name(path, strlen(path), name->text) &&
                     strchr(name->text, '.') && !strchr(url, '?');
    curl_free(path);
    curl_url_cleanup(parts);
    return valid ? CT_OK : CT_FAIL(error, CT_BAD_INPUT, "'%.300s' is no http or https URL", url);
}

/* Copies a word or a quoted string, and returns what follows it. */
static const char *read_value(const char *at, char value[LONGEST_VALUE]) {
    at += strspn(at, " \t");
    const bool quoted = *at == '"';
    size_t size = 0;
    for (at += quoted; *at && *at != (quoted ? '"' : ';'); at++) {
        at += quoted && *at == '\\' && (at[1] == '"' || at[1] == '\\');
        if (size + 1 < LONGEST_VALUE)
            value[size++] = *at;
    }
    value[size] = '\0';
    return at;
}

/* From CHARSET'LANGUAGE'NAME, with percent signs. The charset is UTF-8 or Latin-1. */
static bool take_encoded_name(const char *value, char name[NAME_MAX + 1]) {
    const char *language = strchr(value, '\''),
               *encoded = language ? strchr(language + 1, '\'') : NULL;
    int size;
    char *path = encoded ? curl_easy_unescape(NULL, encoded + 1, 0, &size) : NULL;
    const bool taken = path && take_name(path, (size_t)size, name);
    curl_free(path);
    return taken;
}

void ct_name_from_header(const char *header, char name[NAME_MAX + 1]) {
    for (const char *at = header; *(at += strspn(at, "; \t\""));) {
        const char *key = at;
        const size_t length = strcspn(key, "; \t=");
        at += length + strspn(at + length, " \t");
        if (*at != '=')
            continue;
        char value[LONGEST_VALUE];
        at = read_value(at + 1, value);
        if (length == 9 && !strncasecmp(key, "filename*", length) && take_encoded_name(value, name))
            return;
        if (length == 8 && !strncasecmp(key, "filename", length))
            take_name(value, strlen(value), name);
    }
}
