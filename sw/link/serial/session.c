#include "link/serial/session.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/random.h"

#include <math.h>

enum {
    MOST_DAMAGED = 100, /* in a row; at one bad byte in 1,000, a full page fails 2 times in 3 */
    MOST_STALLS = 40    /* polls with no new leaf: 10 s */
};

/* Waits are added up, not timed, so that a host that was suspended goes on where it was. */
static const double FIRST_WAIT = 0.04, FIRST_STOP_WAIT = 0.003, POLL_WAIT = 0.25, MOST_SILENCE = 5;
static const double SIMULATED_BYTE = 0.00025; /* a simulated board is slower than its baud rate */

typedef enum { NOTHING_YET, SILENCE, DAMAGE, STALE, BUSY, STOP_WANTED, ANSWER } outcome;

typedef struct {
    double silence;
    unsigned damaged, stalls;
    uint64_t nodes;
    bool heard;          /* any byte at all */
    double all_silence;  /* which no reply clears */
    uint64_t most_stale; /* replies that repeats of earlier requests may still bring */
} attempts;

static double wire_time(const ct_session *session, size_t bytes) {
    const double byte = (double)CT_BITS_A_BYTE / session->port.baud;
    return (double)bytes * (session->stopping ? byte : fmax(byte, SIMULATED_BYTE));
}

/* Each silence doubles the wait; but a stop is urgent, so then it grows by a quarter. A reply does
 * not bring that wait back down, or STOPs would pile up before a slow board. */
static double next_wait(const ct_session *session, const attempts *so_far) {
    return session->stopping ? FIRST_STOP_WAIT + so_far->all_silence / 4
                             : FIRST_WAIT + so_far->silence;
}

static bool is_watched(const ct_session *session) {
    return session->poll.wants_stop && !session->stopping;
}

static bool begins_to_stop(ct_session *session, uint64_t nodes) {
    if (!is_watched(session) || ct_seconds() < session->next_poll)
        return false;
    session->stopping = session->poll.wants_stop(session->poll.context, nodes);
    session->next_poll = ct_seconds() + CT_POLL_SECONDS;
    return session->stopping;
}

/* Replies to earlier requests, or to an earlier host, may still be on their way. They are passed
 * over, since answering them would breed more. */
static ct_status interpret(const ct_session *session, const ct_frame *request,
                           const ct_frame *reply, outcome *result, ct_error *error) {
    const char *path = session->port.path;
    if (reply->version != CHIP_LINK_VERSION)
        return CT_FAIL(error, CT_FAILED,
                       "the board on %s speaks protocol version %u, and this host version %d; "
                       "build both from the same sources",
                       path, reply->version, CHIP_LINK_VERSION);
    if (reply->kind == request->kind)
        return CT_FAIL(error, CT_FAILED, "%s only echoes what is sent; is the bitstream loaded?",
                       path);
    const bool ours = reply->number == request->number;
    if (reply->kind == CHIP_LINK_DAMAGED)
        *result = DAMAGE;
    else if (request->kind == CHIP_LINK_RESET)
        *result = ours && reply->kind == CHIP_LINK_READY ? ANSWER : NOTHING_YET;
    else if (request->kind == CHIP_LINK_ASK_CLOCK) /* which a board need not know */
        *result = reply->kind == CHIP_LINK_CLOCK || reply->kind == CHIP_LINK_UNKNOWN ? ANSWER
                                                                                     : NOTHING_YET;
    else if (reply->kind == CHIP_LINK_OUT_OF_STEP)
        return CT_FAIL(error, CT_FAILED, "the board on %s was reset, and has lost its position",
                       path);
    else if (ours && reply->kind == CHIP_LINK_BUSY && reply->size == sizeof(uint64_t))
        *result = BUSY;
    else if (ours && (reply->kind == CHIP_LINK_PAGE || reply->kind == CHIP_LINK_LAST_PAGE))
        *result = ANSWER;
    else if (!ours)
        *result = STALE;
    return CT_OK;
}

/* The board is working through earlier repeats, so neither it nor the line is broken. Gives whether
 * the wait begins again. */
static bool note_stale_reply(attempts *so_far) {
    if (!so_far->most_stale)
        return false;
    so_far->most_stale--;
    so_far->silence = so_far->damaged = 0;
    return true;
}

/* Arriving bytes put the deadline off, but only by as many as two replies could have. */
static ct_status await_reply(ct_session *session, const ct_frame *request, double seconds,
                             ct_frame *reply, outcome *result, attempts *so_far, ct_error *error) {
    double deadline = ct_seconds() + seconds;
    size_t received = 0;
    for (*result = NOTHING_YET; *result == NOTHING_YET;) {
        if (session->input_next < session->input_count) {
            const uint8_t byte = session->input[session->input_next++];
            const ct_frame_verdict verdict = ct_frame_read(&session->reader, byte, reply);
            if (verdict == CT_FRAME_DAMAGED)
                *result = DAMAGE;
            if (verdict == CT_FRAME_INTACT)
                CT_TRY(interpret(session, request, reply, result, error));
            if (*result == STALE) {
                *result = NOTHING_YET;
                if (note_stale_reply(so_far))
                    deadline = ct_seconds() + seconds;
            }
            continue;
        }
        if (begins_to_stop(session, so_far->nodes)) {
            *result = STOP_WANTED;
            break;
        }
        const double left = deadline - ct_seconds();
        const double wait = is_watched(session) ? fmin(left, CT_POLL_SECONDS) : left;
        session->input_next = 0;
        CT_TRY(ct_port_read(&session->port, session->input, sizeof session->input, wait,
                            &session->input_count, error));
        received += session->input_count;
        session->traffic.bytes += session->input_count;
        so_far->heard |= received > 0;
        if (session->input_count && received <= CT_FRAME_WIRE_BYTES)
            deadline += wire_time(session, session->input_count);
        else if (left <= 0)
            *result = SILENCE;
    }
    return CT_OK;
}

static ct_status check_patience(const ct_session *session, const ct_frame *request,
                                const attempts *so_far, ct_error *error) {
    const ct_port *port = &session->port;
    if (so_far->stalls == MOST_STALLS)
        return CT_FAIL(error, CT_FAILED, "time-out: the chip on %s is busy, but makes no progress",
                       port->path);
    if (so_far->silence < MOST_SILENCE && so_far->damaged < MOST_DAMAGED)
        return CT_OK;
    if (so_far->heard)
        return CT_FAIL(error, CT_FAILED,
                       "only damaged frames come from %s; check the cable, and that the board "
                       "runs at %u baud",
                       port->path, port->baud);
    if (request->kind != CHIP_LINK_RESET)
        return CT_FAIL(error, CT_FAILED, "time-out: the board on %s has stopped answering",
                       port->path);
    return CT_FAIL(error, CT_FAILED,
                   "time-out: nothing answers on %s; is the bitstream loaded, and built for %u "
                   "baud?",
                   port->path, port->baud);
}

static void note_progress(attempts *so_far, const ct_frame *busy) {
    const uint64_t nodes = ct_frame_number(busy->body, busy->size);
    *so_far = (attempts){.stalls = nodes == so_far->nodes ? so_far->stalls + 1 : 0,
                         .nodes = nodes,
                         .all_silence = so_far->all_silence};
}

static ct_status try_once(ct_session *session, const ct_frame *request, ct_frame *reply,
                          outcome *result, attempts *so_far, ct_error *error) {
    uint8_t wire[CT_FRAME_WIRE_BYTES];
    const size_t count = ct_frame_write(request, wire);
    const double wait = next_wait(session, so_far), sent = ct_seconds();
    session->traffic.requests++;
    session->traffic.repeats += *result != NOTHING_YET;
    session->traffic.bytes += count;
    CT_TRY(ct_port_write(&session->port, wire, count, error));
    CT_TRY(await_reply(session, request, wait + wire_time(session, count), reply, result, so_far,
                       error));
    session->last_round_trip = ct_seconds() - sent;
    so_far->silence = *result == SILENCE ? so_far->silence + wait : 0;
    so_far->all_silence += *result == SILENCE && session->stopping ? wait : 0;
    so_far->damaged += *result == DAMAGE;
    return CT_OK;
}

/* Only BUSY shows that the board has the commands. Before it, a STOP could be out of step. */
static ct_status ask(ct_session *session, ct_frame request, ct_frame *reply, ct_error *error) {
    attempts so_far = {.most_stale = session->traffic.repeats};
    bool running = false;
    for (outcome result = NOTHING_YET; result != ANSWER;) {
        CT_TRY(check_patience(session, &request, &so_far, error));
        if (result == BUSY) {
            note_progress(&so_far, reply);
            running = true;
            request.size = 0;
        }
        if (running && session->stopping)
            request.kind = CHIP_LINK_STOP;
        if (result == BUSY && !session->stopping) /* the page comes unasked when it is whole */
            CT_TRY(await_reply(session, &request, POLL_WAIT, reply, &result, &so_far, error));
        else
            CT_TRY(try_once(session, &request, reply, &result, &so_far, error));
    }
    return CT_OK;
}

void ct_session_watch(ct_session *session, ct_poll poll) {
    session->poll = poll;
    session->stopping = false;
}

ct_status ct_session_run(ct_session *session, const uint8_t *commands, size_t size, ct_frame *page,
                         ct_error *error) {
    const ct_frame request = {CHIP_LINK_VERSION, CHIP_LINK_RUN, ++session->number, commands, size};
    return ask(session, request, page, error);
}

ct_status ct_session_open(const char *path, unsigned baud, ct_session *session, ct_error *error) {
    /* Starting anywhere makes it unlikely that a reply to the last host fits this one. */
    *session = (ct_session){.number = (uint8_t)ct_mix64((uint64_t)(ct_seconds() * 1e6))};
    CT_TRY(ct_port_open(path, baud, &session->port, error));
    ct_frame request = {CHIP_LINK_VERSION, CHIP_LINK_RESET, session->number, NULL, 0}, reply = {0};
    CT_TRY(ask(session, request, &reply, error));
    request.kind = CHIP_LINK_ASK_CLOCK;
    CT_TRY(ask(session, request, &reply, error));
    if (reply.kind == CHIP_LINK_CLOCK && reply.size == CHIP_LINK_CLOCK_BYTES)
        session->traffic.clock_hz = (unsigned)ct_frame_number(reply.body, reply.size);
    session->traffic.baud = baud;
    session->traffic.round_trip = session->last_round_trip;
    return CT_OK;
}
