# Regular expressions for what a request says about a version, a commit or a pull request.
# Each is matched against the lower-case text of the same sentence. A group called
# "product" holds what the version is of.
claims:
  # The text before the reference ends with one of these...
  good_before: |-
    (work(s|ed|ing)?|fine|ok|okay|pass(es|ed)|correct(ly)?|as expected|last (known )?good( version| release| commit)?)
    ( (fine|well|ok|correctly|properly|perfectly|great|as expected))*
    :?( (in|on|with|at|under|for|using|as of|up to|is|was))?
    |(upgrad|updat|migrat|mov|switch|bump|go)\w*( (?P<product>\S+))? from
    |(downgrad|revert|roll(ed|ing)? back|pinn)\w*( (?P<product>\S+))? to
    |(regress(ion|ed)) (from|compared to)
    |between
  bad_before: |-
    since|as of|starting (with|from|in|at)|first (bad|broken)( version| release| commit)?:?( is)?
    |(regress(ion|ed)|introduced|broken?|breaks|stopped working|started|began|appeared|caused) (in|with|by|at|after)
    |(upgrad|updat|migrat|mov|switch|bump)\w*( (?P<product>\S+))? to
    |bisect\w*( \S+)? to
    |(work(s|ed|ing)?|fine) (before|until|prior to)
  # ...or the text after it starts with one of these.
  good_after: |-
    (still )?(work(s|ed)|(is|was) (fine|ok|working))\b
    |\s*(まで|で)は?(正常に|問題なく)?(動(いて|作して|きました|作しました|いた|く)|正常|問題(な|あり))
    |\s*から\s*v?\d
  bad_after: |-
    (broke|introduced|regressed)\b
    |\s*(以降|から|[にへ](更新|アップデート|アップグレード|上げ))
  # This turns "works in 3.1.3" into a report that 3.1.3 fails.
  negation: (not|\w+n['’]t|never|no longer|stop(s|ped)|nothing|neither|cannot|fails? to|should|would|will|to be|make it)( \w+){0,2}
  # A reference that follows a good one after only this is the bad one.
  range: |-
    \s*(to|and|->|=>|→|\.\.\.?|から)\s*
    |,? (but|and) (it |now )*(not|fails|crashes|breaks|is broken)( (in|on|with|under))?( [a-z][\w.-]*)?\s*

# The lower-case title of a change that leaves the code's behaviour as it was.
clean_ups: |-
  (style|docs?|lint)(\(.*\))?:|chore\b|s/|(renamed?|format|tidy)\b|(\w+ )?clean[ -]?ups?( code)?\W*$
  |.*\b(typos?|spelling|whitespace|trailing (ws|spaces?)|docstrings?|(improve|update|fix) (the )?docs|reformat\w*|(code|source) (style|formatting)|type ?(hints?|annotations)|\w*lint(er|ing)? (errors|issues|warnings|fixes)|copyright|licen[cs]e headers?)\b
  |.*\b(pre-commit|ruff|flake8|pyupgrade|isort|prettier|rustfmt|cargo fmt|clippy|gofmt|gofumpt|clang-format|spotless|(run|apply|format with) black)\b

# The stems of words that the title of any change may have.
change_words: add allow bug chang featur fix improv issu make new remov support test updat use work

# Words that may stand between a claim and its version without naming another product.
fillers: version versions release tag commit pr pull request the core v latest new upstream back it up down

# A message that has only these words is a common error, such as "connection refused".
common_error_words: >-
  a about above access action address after again already an and any application are argument arguments array as assert assertion at attribute
  bad be been before below bounds broken build bus busy but by call callable called can cannot cause character check child class closed code
  command compilation compile complete completed connect connection convert core could couldn crash crashed create deadline debug defined denied
  dereference details device did didn directory division do does doesn due dumped during either empty encountered end eof err errno error errors
  exceeded exception executing execution exist exists exit exited expected fail failed failing failure false fatal fault fetch file find following
  for forbidden found from function gateway get given got has have here host if illegal implemented import in index information input install
  instruction int integer internal invalid io is it iterable json key killed last left length list load log long make many maximum memory message
  method missing module more most must name named network nil no non none nonetype not null number object occurred of on one only open
  operation or out output overflow panic peer permission permitted pipe please pointer position previous problem process properties property range
  read reading recent recursion depth reference refused request reset resolve resource response result return returned run running runtime see segmentation server
  service should signal size slice something space stack status str string subscriptable such supported syntax t target test tests than that the
  there this time timed timeout to token too traceback true try tuple dict type unable unauthorized unavailable uncaught undefined unexpected unexpectedly unhandled unknown
  unreachable unsupported unwrap up use valid value was went when while with working wrong you your zero

# A message that starts like this comes from a build tool, whatever went wrong.
common_errors: |-
  could not (find a version|compile|build|resolve|install)|no matching distribution|command errored out|aborting due to|linker command failed|ld returned
  |linking with|failed (to (build|compile|execute goal|run custom build)|building)|subprocess exited|process (completed|didn t exit)|build did not complete

# Names that are written like identifiers, in lower case, but are products or are in any project.
common_identifiers: >-
  github gitlab javascript typescript macos ios ipados iphone ipad macbook nodejs node_modules x86_64 postgresql mysql mongodb graphql powershell
  vscode youtube webassembly websocket webpack devtools openssl freebsd openbsd centos pytorch tensorflow numpy stackoverflow codesandbox
  __init__ __main__ __name__ console.log tostring to_string innerhtml settimeout stacktrace

# Names are in lower case.
changelog:
  # A changelog's name without its extension, and the extensions that it may have.
  names: changelog changes history news releases release-notes release_notes releasenotes whatsnew whats-new whats_new
  extensions: .md .markdown .rst .txt .adoc .rdoc
  # Folders, below a package's own, that may hold its changelog or its fragments.
  folders: [docs, doc]
  # Folders that take one file for each change: those of changesets, changie, towncrier, scriv, reno, blurb, Ansible and others.
  fragments:
    - .changeset
    - .changes/unreleased
    - .changes/next-release
    - .changelog/unreleased
    - .chloggen
    - changelog.d
    - newsfragments
    - news.d
    - releasenotes/notes
    - changelogs/fragments
    - changelogs/unreleased
    - changelog/unreleased
    - misc/news.d/next
    - upcoming_changes
  # Folders that take fragments only if a file in them is named like one, such as 123.bugfix.rst.
  possible_fragments: [changelog, changes, news, .changelog, .changes]
  # Files whose presence says that a tool writes the changelog at each release.
  generators: >-
    release-please-config.json .release-please-manifest.json cliff.toml .cliff.toml .versionrc .versionrc.js .versionrc.json
    .chglog .github_changelog_generator release-plz.toml .release-plz.toml .auto-changelog
  # The title of the section for changes that are not released yet.
  unreleased: |-
    .*\b(unreleased|not (yet )?released|upcoming|in development|under development|tbd|tba|next (release|version))\b
    |.*未リリース|.*\d[.-]?(dev|snapshot)\d*\b|.*\d\.x\.x\b|\W*(dev|development|next|main|master|head|trunk)\W*$
  # What the top of a changelog says if a tool writes it.
  generated: .*(auto(matically)?[ -]?generated|generated (automatically|by|with|from)|do not edit|conventional ?commits|standard-version|semantic-release)
