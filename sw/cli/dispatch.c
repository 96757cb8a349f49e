/* From the words of a command line to one command's run(). */
#include "base/spelling.h"
#include "cli/cli.h"

#include <ctype.h>
#include <popt.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HELP_CODE = CLI_MAX_OPTIONS + 1, LARGEST_GROUP = 32, LARGEST_SLIP = 3 };

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

static bool name_starts_with(const cli_command *command, const char *word) {
    const size_t length = strcspn(command->name, " ");
    return strlen(word) == length && strncmp(command->name, word, length) == 0;
}

static ct_status refuse_option(const cli_command *command, poptContext parser, int code,
                               ct_error *error) {
    char typed[48];
    snprintf(typed, sizeof typed, "%s", poptBadOption(parser, 0));
    typed[strcspn(typed, "=")] = '\0';
    if (code != POPT_ERROR_BADOPT)
        return CT_FAIL(error, CT_BAD_INPUT, "%s: %s", typed, poptStrerror(code));
    ct_spelling spelling = {.typed = typed + strspn(typed, "-")};
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++)
        ct_spelling_offer(&spelling, command->options[i].name);
    ct_spelling_offer(&spelling, "help");
    return CT_FAIL(error, CT_BAD_INPUT, "%s has no option '%s'; did you mean '--%s'?",
                   command->name, typed, spelling.nearest);
}

/* A later value overrides an earlier one, but no file or line of moves is dropped in silence. */
static ct_status take_option(cli_args *args, int index, char *value, ct_error *error) {
    const cli_option *option = &args->command->options[index];
    const bool drops = value && args->values[index] && strcmp(value, args->values[index]) != 0 &&
                       (strstr(option->value, "FILE") || strstr(option->value, "MOVES") ||
                        strstr(option->value, "RULES"));
    free(args->values[index]);
    args->values[index] = value;
    args->given[index] = true;
    if (drops)
        return CT_FAIL(error, CT_BAD_INPUT, "--%s is given twice, and takes one value",
                       option->name);
    if (value && !strncmp(value, "--", 2) && isalpha((unsigned char)value[2]))
        return CT_FAIL(error, CT_BAD_INPUT, "--%s: missing argument before %.40s", option->name,
                       value);
    return CT_OK;
}

static ct_status parse_and_run(cli_args *args, poptContext parser, ct_error *error) {
    const cli_command *command = args->command;
    for (int code; (code = poptGetNextOpt(parser)) != -1;) {
        if (code < 0)
            return refuse_option(command, parser, code, error);
        if (code == HELP_CODE) {
            cli_print_command_help(command);
            return CT_OK;
        }
        CT_TRY(take_option(args, code - 1, poptGetOptArg(parser), error));
    }
    args->operands = poptGetArgs(parser);
    for (const char **operand = args->operands; operand && *operand; operand++)
        if (++args->operand_count > command->max_operands)
            return CT_FAIL(error, CT_BAD_INPUT,
                           "unexpected '%.80s' (a FEN or a line of moves needs quotes); see "
                           "'chiptest %s --help'",
                           *operand, command->name);
    if (args->operand_count < command->min_operands)
        return CT_FAIL(error, CT_BAD_INPUT, "usage: chiptest %s %s", command->name, command->usage);
    return command->run(args, error);
}

static unsigned kind_of_value(const cli_option *option) {
    if (!option->value)
        return POPT_ARG_NONE;
    return POPT_ARG_STRING | (option->value[0] == '[' ? POPT_ARGFLAG_OPTIONAL : 0);
}

/* `words` is how many of the arguments name the command. */
static ct_status run_command(const cli_command *command, int words, int argc, char **argv,
                             ct_error *error) {
    CT_TRY(cli_hand_over(command, argv, error));
    struct poptOption table[CLI_MAX_OPTIONS + 2] = {
        {.longName = "help", .shortName = 'h', .val = HELP_CODE}};
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++)
        table[i + 1] = (struct poptOption){.longName = command->options[i].name,
                                           .argInfo = kind_of_value(&command->options[i]),
                                           .val = i + 1};
    poptContext parser = poptGetContext(NULL, argc - words, (const char **)argv + words, table,
                                        POPT_CONTEXT_NO_EXEC);
    cli_args args = {.command = command, .argv = argv};
    const ct_status status = parse_and_run(&args, parser, error);
    for (int i = 0; i < CLI_MAX_OPTIONS; i++)
        free(args.values[i]);
    poptFreeContext(parser);
    return status;
}

static ct_status refuse_command(const cli_command *const *commands, const char *first,
                                const char *second, ct_error *error) {
    char both[80];
    snprintf(both, sizeof both, "%.32s %.32s", first, second);
    ct_spelling single = {.typed = first}, pair = {.typed = both};
    for (; *commands; commands++)
        ct_spelling_offer(strchr((*commands)->name, ' ') ? &pair : &single, (*commands)->name);
    if (*first == '-') {
        ct_spelling_offer(&single, "--help");
        ct_spelling_offer(&single, "--version");
        if (single.distance > LARGEST_SLIP)
            return CT_FAIL(error, CT_BAD_INPUT,
                           "options such as '%.40s' come after the command; see 'chiptest --help'",
                           first);
    }
    const ct_spelling *best =
        !single.nearest || (pair.nearest && pair.distance <= single.distance) ? &pair : &single;
    return CT_FAIL(error, CT_BAD_INPUT, "unknown command '%.80s'; did you mean '%s'?", best->typed,
                   best->nearest);
}

static ct_status dispatch(const cli_command *const *commands, int argc, char **argv,
                          ct_error *error) {
    /* A GUI starts an engine with no arguments, and talks to it through a pipe. */
    for (const cli_command *const *each = commands; argc == 1 && *each; each++)
        if (!strcmp((*each)->name, "uci") && !isatty(STDIN_FILENO))
            return run_command(*each, 0, argc, argv, error);
    if (argc > 2 && !strcmp(argv[1], "help")) {
        memmove(argv + 1, argv + 2, (size_t)(argc - 2) * sizeof *argv);
        argv[argc - 1] = "--help";
    }
    if (argc < 2 || asks_for_help(argv[1])) {
        cli_print_overview(argc < 2 ? stderr : stdout, commands);
        return argc < 2 ? CT_BAD_INPUT : CT_OK;
    }
    if (!strcmp(argv[1], "--version")) {
        printf("chiptest %s\n", ct_version());
        return CT_OK;
    }
    const char *second = argc > 2 ? argv[2] : "";
    const cli_command *group[LARGEST_GROUP + 1] = {NULL};
    int members = 0;
    for (const cli_command *const *each = commands; *each; each++) {
        if (!name_starts_with(*each, argv[1]))
            continue;
        const char *space = strchr((*each)->name, ' ');
        if (!space || !strcmp(space + 1, second))
            return run_command(*each, space ? 2 : 1, argc, argv, error);
        if (members < LARGEST_GROUP)
            group[members++] = *each;
    }
    if (members && (argc == 2 || asks_for_help(second))) {
        cli_print_overview(argc == 2 ? stderr : stdout, group);
        return argc == 2 ? CT_BAD_INPUT : CT_OK;
    }
    return refuse_command(members ? group : commands, argv[1], second, error);
}

int cli_main(const cli_command *const *commands, int argc, char **argv) {
    /* A file-size limit is then a write error, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    ct_error error = {""};
    ct_status status = dispatch(commands, argc, argv, &error);
    if (fflush(stdout) || ferror(stdout))
        status = CT_FAIL(&error, CT_FAILED, "cannot write standard output: %s", strerror(errno));
    if (status != CT_OK && error.message[0])
        fprintf(stderr, "chiptest: %s\n", error.message);
    return (int)status;
}
