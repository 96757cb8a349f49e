#include "games/net/fetch.h"

#include "base/error.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 200, MOST_REDIRECTS = 10, LONGEST_WAIT = 60, VERSION_SIZE = 256 };

/* Beside the part file lies a note of the server's name for its version: an ETag or a date. */
typedef struct {
    const char *url;
    const ct_fetch_options *options;
    char path[PATH_MAX], part_path[PATH_MAX], version_path[PATH_MAX];
    CURL *curl;
    int part;
    curl_off_t size, offset; /* of the part file, now and when this attempt began */
    bool body_began, must_restart;
    int write_errno;
    uint64_t received;
} download;

ct_status ct_fetch_name(const char *url, char name[NAME_MAX + 1], ct_error *error) {
    CURLU *parts = curl_url();
    char *path = NULL;
    const bool valid = (!strncasecmp(url, "http://", 7) || !strncasecmp(url, "https://", 8)) &&
                       !curl_url_set(parts, CURLUPART_URL, url, 0) &&
                       !curl_url_get(parts, CURLUPART_PATH, &path, CURLU_URLDECODE);
    snprintf(name, NAME_MAX + 1, "%s", valid ? basename(path) : "");
    curl_free(path);
    curl_url_cleanup(parts);
    if (!valid)
        return CT_FAIL(error, CT_BAD_INPUT, "'%.300s' is no http or https URL", url);
    if (!*name || *name == '.' || strlen(name) > LONGEST_NAME)
        return CT_FAIL(error, CT_BAD_INPUT, "%.300s does not end in a file's name", url);
    return CT_OK;
}

static const char *header_named(const download *self, const char *name) {
    struct curl_header *header;
    return curl_easy_header(self->curl, name, 0, CURLH_HEADER, -1, &header) ? "" : header->value;
}

static long response_code(const download *self) {
    long code = 0;
    curl_easy_getinfo(self->curl, CURLINFO_RESPONSE_CODE, &code);
    return code;
}

static const char *offered_version(const download *self) {
    const char *tag = header_named(self, "ETag");
    return *tag == '"' ? tag : header_named(self, "Last-Modified");
}

static void read_version(const download *self, char version[VERSION_SIZE]) {
    FILE *file = fopen(self->version_path, "re");
    if (!file || !fgets(version, VERSION_SIZE, file))
        *version = '\0';
    version[strcspn(version, "\r\n")] = '\0';
    if (file)
        fclose(file);
}

static bool start_afresh(download *self) {
    self->size = self->offset = 0;
    FILE *file = ftruncate(self->part, 0) ? NULL : fopen(self->version_path, "we");
    if (file)
        fputs(offered_version(self), file);
    return file && !fclose(file);
}

/* The rest of another version, or a range that was not asked for, would spoil the file. */
static bool continues_the_part(const download *self) {
    char version[VERSION_SIZE], expected[48];
    read_version(self, version);
    const int length = snprintf(expected, sizeof expected, "bytes %lld-", (long long)self->offset);
    const char *offered = offered_version(self);
    return !strncmp(header_named(self, "Content-Range"), expected, (size_t)length) &&
           (!*version || !*offered || !strcmp(version, offered));
}

static size_t take_bytes(char *bytes, size_t one, size_t size, void *context) {
    download *self = context;
    if (!self->body_began) {
        self->body_began = true;
        const bool partial = response_code(self) == 206;
        self->must_restart = partial && !continues_the_part(self);
        if (!partial && !start_afresh(self))
            self->write_errno = errno;
    }
    size_t done = 0;
    while (done < one * size && !self->must_restart && !self->write_errno) {
        const ssize_t wrote = pwrite(self->part, bytes + done, one * size - done, self->size);
        self->write_errno = wrote < 0 ? errno : 0;
        done += wrote < 0 ? 0 : (size_t)wrote;
        self->size += wrote < 0 ? 0 : wrote;
    }
    self->received += done;
    return done;
}

static int show_progress(void *context, curl_off_t total, curl_off_t now, curl_off_t to_send,
                         curl_off_t sent) {
    (void)to_send, (void)sent;
    const download *self = context;
    const ct_progress progress = self->options->progress;
    if (progress.report && total > 0)
        progress.report(progress.context,
                        (double)(self->offset + now) / (double)(self->offset + total));
    return 0;
}

static CURLcode perform(download *self, char cause[CURL_ERROR_SIZE]) {
    CURL *curl = self->curl;
    char range[32], version[VERSION_SIZE], condition[VERSION_SIZE + 16];
    self->offset = self->size;
    self->body_began = self->must_restart = false;
    read_version(self, version);
    snprintf(range, sizeof range, "%lld-", (long long)self->offset);
    snprintf(condition, sizeof condition, "If-Range: %s", version);
    struct curl_slist *headers =
        self->offset && *version ? curl_slist_append(NULL, condition) : NULL;
    curl_easy_setopt(curl, CURLOPT_URL, self->url);
    curl_easy_setopt(curl, CURLOPT_RANGE, self->offset ? range : NULL);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "chiptest/" CT_VERSION);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)self->options->timeout);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)self->options->timeout);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, self);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, show_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, self);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause);
    const CURLcode code = curl_easy_perform(curl);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, NULL);
    curl_slist_free_all(headers);
    return code;
}

static bool lacks_the_end(const download *self) {
    const char *total = strrchr(header_named(self, "Content-Range"), '/');
    return response_code(self) == 206 && total && strtoll(total + 1, NULL, 10) > self->size;
}

/* Sets `*passing` if another attempt may do better. */
static ct_status attempt(download *self, bool *passing, ct_error *error) {
    char cause[CURL_ERROR_SIZE] = "";
    const CURLcode code = perform(self, cause);
    const long http = response_code(self);
    if (!code && !self->body_began && !start_afresh(self))
        self->write_errno = errno;
    if (!self->write_errno && (self->must_restart || (http == 416 && self->offset)) &&
        !start_afresh(self))
        self->write_errno = errno;
    *passing = !self->write_errno;
    if (self->write_errno)
        return CT_FAIL(error, CT_FAILED, "cannot write %s: %s", self->path,
                       strerror(self->write_errno));
    if (self->must_restart || http == 416)
        return CT_FAIL(error, CT_FAILED, "%s: the server cannot go on from the part at hand",
                       self->url);
    if (!code)
        return lacks_the_end(self) ? CT_FAIL(error, CT_FAILED, "%s: only a part came", self->url)
                                   : CT_OK;
    const bool refused = (http >= 400 && http < 500 && http != 408 && http != 429) ||
                         code == CURLE_TOO_MANY_REDIRECTS || code == CURLE_UNSUPPORTED_PROTOCOL;
    *passing = !refused && code != CURLE_PEER_FAILED_VERIFICATION;
    return CT_FAIL(error, refused ? CT_BAD_INPUT : CT_FAILED, "%s: %s", self->url,
                   *cause ? cause : curl_easy_strerror(code));
}

/* A quarter of a second, doubled after each failure in a row; or what the server asks. */
static void wait_to_retry(const download *self, unsigned failures) {
    curl_off_t asked = 0;
    curl_easy_getinfo(self->curl, CURLINFO_RETRY_AFTER, &asked);
    double seconds = 0.25 * (1 << (failures < 10 ? failures : 10));
    seconds = (double)asked > seconds ? (double)asked : seconds;
    usleep((useconds_t)(1e6 * (seconds < LONGEST_WAIT ? seconds : LONGEST_WAIT)));
}

static ct_status complete(download *self, ct_error *error) {
    if (flock(self->part, LOCK_EX | LOCK_NB))
        return CT_FAIL(error, CT_FAILED, "another program is fetching %s", self->path);
    curl_off_t furthest = self->size = lseek(self->part, 0, SEEK_END);
    for (unsigned failures = 0;; failures++) {
        bool passing;
        ct_error cause;
        const ct_status status = attempt(self, &passing, &cause);
        if (status == CT_OK)
            break;
        failures = self->size > furthest ? 0 : failures;
        furthest = self->size > furthest ? self->size : furthest;
        if (!passing || failures >= self->options->retries)
            return CT_FAIL(error, status, "%s", cause.message);
        ct_error_prefix(&cause, "trying again");
        self->options->warn(cause.message);
        wait_to_retry(self, failures);
    }
    if (fsync(self->part) || rename(self->part_path, self->path))
        return ct_fail_errno(error, "write", self->path);
    return CT_OK;
}

ct_status ct_fetch(const char *url, const ct_fetch_options *options, ct_fetch_result *result,
                   ct_error *error) {
    char name[NAME_MAX + 1];
    CT_TRY(ct_fetch_name(url, name, error));
    download self = {.url = url, .options = options};
    if (snprintf(self.path, PATH_MAX, "%s/%s", options->folder, name) >= PATH_MAX ||
        snprintf(self.part_path, PATH_MAX, "%s/.%s.part", options->folder, name) >= PATH_MAX ||
        snprintf(self.version_path, PATH_MAX, "%s/.%s.version", options->folder, name) >= PATH_MAX)
        return CT_FAIL(error, CT_BAD_INPUT, "the folder's name is too long");
    struct stat file;
    if (!stat(self.path, &file) && S_ISREG(file.st_mode)) {
        *result = (ct_fetch_result){.bytes = (uint64_t)file.st_size, .was_there = true};
        return CT_OK;
    }
    self.part = open(self.part_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (self.part < 0)
        return ct_fail_errno(error, "write", self.path);
    self.size = -1;
    self.curl = curl_easy_init();
    const ct_status status = self.curl ? complete(&self, error) : CT_OUT_OF_MEMORY(error);
    if (status == CT_OK || !self.size) {
        unlink(self.part_path);
        unlink(self.version_path);
    }
    curl_easy_cleanup(self.curl);
    close(self.part);
    *result = (ct_fetch_result){.bytes = (uint64_t)self.size, .received = self.received};
    return status;
}
