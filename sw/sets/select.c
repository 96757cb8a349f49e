/* A set of some of another's positions. */
#include "base/error.h"
#include "sets/file.h"

static ct_status add_chosen(ct_set_reader *reader, ct_set_chooser *choose, void *context,
                            ct_set_builder *builder, ct_error *error) {
    for (ct_set_member member = {0};; member.index++) {
        bool keep = false;
        CT_TRY(ct_set_reader_next(reader, &member.position, &member.paths, error));
        if (!member.paths)
            return CT_OK;
        CT_TRY(choose(context, &member, &keep, error));
        if (keep)
            CT_TRY(ct_set_builder_add(builder, &member.position, member.paths, error));
    }
}

ct_status ct_set_select(const ct_set *set, ct_set_chooser *choose, void *context,
                        const ct_set_options *options, ct_set_info *info, ct_error *error) {
    ct_set_builder *builder;
    ct_set_reader *reader;
    CT_TRY(ct_set_builder_open(set->header.info.symmetry, options, &builder, error));
    ct_status status = ct_set_reader_open(set, &reader, error);
    if (status == CT_OK)
        status = add_chosen(reader, choose, context, builder, error);
    if (status == CT_OK)
        status = ct_set_builder_finish(builder, info, error);
    ct_set_reader_close(reader);
    ct_set_builder_close(builder);
    return status;
}
