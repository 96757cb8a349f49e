# Installing, and the source archive.

DEST = $(DESTDIR)$(PREFIX)
DIST := chiptest-$(VERSION)
DIST_FILES := Makefile LICENSE README.md CHANGELOG.md pyproject.toml .clang-format .clang-tidy .ci \
              rtl csim sw tests docs waveforms *.core
SHARED_NAMES := libchiptest.so.$(VERSION) $(SONAME) libchiptest.so
PC_NAMES := chiptest.pc chiptest-shared.pc
INSTALLED += include/chiptest.h $(addprefix lib/,libchiptest.a $(SHARED_NAMES)) \
             $(addprefix lib/pkgconfig/,$(PC_NAMES)) share/chiptest share/doc/chiptest

# $(call install_tree,PATHS,FOLDER) leaves out what only works in the source tree.
install_tree = tar --create --exclude=part.mk --exclude=rtl/flow --exclude=rtl/export --exclude=waveforms/draw \
    --exclude='*.py' --exclude=docs/examples $(1) | tar --extract --no-same-owner --directory "$(DEST)/$(2)"

.PHONY: install uninstall dist test-install check-dist

# `chiptest` names the archive, so that its programs run from any PREFIX and find the DPI-C functions.
LIBS_chiptest = -l:libchiptest.a $(LIB_LIBS)
LIBS_chiptest-shared = -lchiptest

$(addprefix $(BUILD)/,$(PC_NAMES)): $(BUILD)/%.pc: always
	$(call write_if_changed,printf '%s\n' 'prefix=$${pcfiledir}/../..' '' 'Name: $*' \
	    'Description: A chess move-generator chip and its host software' 'Version: $(VERSION)' \
	    'Cflags: -I$${prefix}/include' 'Libs: -L$${prefix}/lib $(LIBS_$*)')

install: all $(addprefix $(BUILD)/,$(PC_NAMES)) ## Install the programs, the libraries, the RTL and the docs in PREFIX
	install -D -t "$(DEST)/bin" $(PROGRAMS)
	install -D -m 644 -t "$(DEST)/include" $(HEADER)
	install -D -m 644 -t "$(DEST)/lib" $(LIBRARY) $(BUILD)/libchiptest.so.$(VERSION)
	ln -sf libchiptest.so.$(VERSION) "$(DEST)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(DEST)/lib/libchiptest.so"
	install -D -m 644 -t "$(DEST)/lib/pkgconfig" $(addprefix $(BUILD)/,$(PC_NAMES))
	install -d "$(DEST)/share/chiptest" "$(DEST)/share/doc/chiptest"
	$(call install_tree,rtl,share/chiptest)
	$(call install_tree,README.md CHANGELOG.md LICENSE docs waveforms,share/doc/chiptest)
	cp -R docs/examples "$(DEST)/share/doc/chiptest"

uninstall: ## Remove what `make install` put in PREFIX
	rm -f "$(DEST)/bin/chiptest" $(foreach name,$(HELPER_NAMES),"$(DEST)/bin/$(name)")
	rm -rf $(foreach path,$(INSTALLED),"$(DEST)/$(path)")

dist: ## Pack the sources as build/chiptest-VERSION.tar.gz
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/$(DIST).tar.gz --transform 's,^,$(DIST)/,S' --sort=name \
	    --owner=0 --group=0 --exclude=__pycache__ --exclude=node_modules $(wildcard $(DIST_FILES))

test-install: all
	$(Q)MAKE='$(MAKE)' tests/install/run tree $(BUILD)

check-dist: dist ## Build, install and use the archive, then a git clone, with the sources removed
	$(Q)MAKE='$(MAKE)' tests/install/run dist $(BUILD)/$(DIST).tar.gz
	$(Q)MAKE='$(MAKE)' tests/install/run clone .
