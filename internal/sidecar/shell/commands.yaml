# What a mode may run if it may use git and nothing else.
#
# A form lists every option that is allowed. "-m=" takes a value, and "-u?" may have one attached.
# "-m=$" also takes a quoted value that the shell works out. An option that is not listed is refused,
# and so is an abbreviation.

# These take any arguments, because none makes them write a file or start a program.
filters: >-
  basename cat cmp column comm cut diff dirname echo egrep expand false fgrep fmt fold grep head
  join jq ls nl paste pwd rev tac tail tr true wc
# These can do more than filter, so filter.go checks their operands too.
filter_forms:
  awk: -F=
  printf: ""
  sed: -n -E -r -e= --quiet --regexp-extended --expression=
  sort: >-
    -b -d -f -g -h -i -M -n -r -s -u -V -z -k= -t= --human-numeric-sort --ignore-case --key= --field-separator=
    --numeric-sort --reverse --stable --unique --version-sort --zero-terminated
  uniq: -c -d -D -i -u -z -f= -s= -w= --count --ignore-case --repeated --unique

# Variables that may be set for one command.
variables: GIT_PAGER=cat GIT_PAGER= PAGER=cat PAGER= LANG=C LC_ALL=C NO_COLOR=1 TZ=UTC

# Options before the subcommand, beside -C and -c.
git_options: -P --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects
# What -c may set: a key with any value, or one key with one value.
git_settings: >-
  color.branch color.diff color.status color.ui core.abbrev core.quotepath core.pager=cat core.pager=
  diff.algorithm diff.context diff.noprefix diff.renames log.date log.decorate user.email user.name

# These only read, unless they have one of the escapes or an abbreviation of it.
git_readers: >-
  annotate blame cat-file check-attr check-ignore check-mailmap check-ref-format cherry count-objects describe diff
  diff-files diff-index diff-tree for-each-ref grep log ls-files ls-tree merge-base name-rev range-diff rev-list
  rev-parse shortlog show show-branch show-ref status var version --version whatchanged
git_escapes: --output --open-files-in-pager

# These only read if one of the given words follows. "-" stands for no word, or an option.
git_reading_actions:
  notes: "- list show"
  reflog: "- show list exists HEAD"
  sparse-checkout: list
  stash: list show
  submodule: "- status summary"
  worktree: list

# git.go has the rule for the operands of each.
git_forms:
  add: >-
    -A -f -n -N -u -v --all --chmod= --dry-run --force --ignore-errors --intent-to-add --no-all --renormalize
    --sparse --update --verbose
  branch: >-
    -a -i -l -r -v --abbrev? --all --color? --column? --contains? --format= --ignore-case --list --merged? --no-abbrev
    --no-color --no-column --no-contains? --no-merged? --points-at= --remotes --show-current --sort= --verbose
  clean: -d -n -x -X --dry-run
  commit: >-
    -a -i -n -o -q -s -v -C= -F= -m=$ -S? -u? --all --allow-empty --allow-empty-message --author=$ --cleanup= --date=$
    --dry-run --file= --fixup= --gpg-sign? --include --message=$ --no-edit --no-gpg-sign --no-signoff --no-verify --only
    --porcelain --quiet --short --signoff --squash= --trailer=$ --untracked-files? --verbose --verify
  config: >-
    -l -z -f= --all --bool --default= --file= --get --get-all --get-regexp --get-urlmatch --global --includes --int
    --list --local --name-only --null --path --regexp --show-names --show-origin --show-scope --system --type= --worktree
  ls-remote: -b -h -q -t --branches --exit-code --get-url --heads --quiet --refs --sort= --symref --tags
  push: -n -q -u -v --dry-run --no-progress --no-verify --porcelain --progress --quiet --set-upstream --verbose
  remote: -n -v --all --push --verbose
  reset: -q --mixed --quiet
  restore: -q -S --quiet --staged
  rm: -n -q --cached --dry-run --ignore-unmatch --quiet
  symbolic-ref: -q --quiet --short
  tag: >-
    -i -l -n? --color? --column? --contains? --format= --ignore-case --list --merged? --no-column --no-contains?
    --no-merged? --points-at= --sort=
# With one of these, the operands of git branch and git tag are patterns or commits, and no new name.
git_listing: -l -n --list --contains --no-contains --merged --no-merged --points-at
# With one of these, git config sets nothing.
git_config_reading: -l --list --get --get-all --get-regexp --get-urlmatch

# A push may never name these, beside the branches that the run itself protects.
default_branches: main master
