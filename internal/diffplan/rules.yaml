# What the findings and the review look for. Patterns are Go regular expressions. Each "name" has
# a text in the message catalogue.

# What makes a file risky by its path, the gravest first. The globs match a path in lower case.
risks:
  - name: data
    weight: 2
    globs: ["**/*.prisma", "**/db/schema.rb", "**/{migrations,migrate}/**/*.sql"]
  - name: delivery
    weight: 1.5
    globs: [".github/{workflows,actions}/**", ".circleci/**", ".gitlab-ci.yml", "**/action.{yml,yaml}", "**/{dockerfile,jenkinsfile}*", "**/*.tf"]
  - name: contract
    weight: 1
    globs: ["**/*.{proto,graphql,thrift}", "**/{openapi,swagger}.{json,yml,yaml}"]
  - name: dependencies
    weight: 0.5
    globs: ["**/{go.mod,go.sum,package.json,cargo.toml,pyproject.toml,pom.xml,gemfile,composer.json}",
      "**/{requirements*.txt,build.gradle*,*.lock,*-lock.json,*-lock.yaml}"]

# Words that move code up in a review when its path or its name has one. A name is weak evidence,
# so the plan never says that a change is about security or money.
sensitiveWords: >
  auth authn authz authentication oauth oidc saml sso login password credential secret crypto encrypt permission acl iam
  rbac jwt csrf cors xss sanitize security tls ssl certificate payment billing invoice refund

# Lines that a review quotes when a function gains one, or loses one if "removed" is set.
# Patterns see code without its strings.
# One with "inExistingCode" is no news in a new function.
signals:
  - {name: skips_verification, pattern: 'InsecureSkipVerify: *true|\bverify *= *False|rejectUnauthorized: *false|danger_accept_invalid'}
  - {name: runs_code, pattern: '\bshell *= *True|(?:^|[^.\w])eval\(|\bos\.system\(|\bsubprocess\.(?:run|call|check_\w+|Popen)\(|\bexec\.Command|\b(?:exec|spawn)Sync\(|\bnew ProcessBuilder\(|\bProcess\.Start\('}
  - {name: raw_html, pattern: '\.innerHTML *\+?= |dangerouslySetInnerHTML|\.html_safe\b|\bmark_safe\(|\btemplate\.HTML\('}
  - {name: unsafe, pattern: '\bunsafe *\{|\bunsafe\.Pointer\('}
  - {name: drops_lock, removed: true, pattern: &lock '\.R?Lock\(\)|\.lock\(\)|\bsynchronized\b|\bwith .*[lL]ock\b|\block \(|_mutex_lock\(|\block_guard\b'}
  - {name: takes_lock, inExistingCode: true, pattern: *lock}
  - {name: starts_concurrent, pattern: '^go \w|\bThread\(|\bcreate_task\(|\b(?:tokio|thread|task)::spawn|\bTask\.Run\(|\bpthread_create\('}
  - {name: deletes_files, pattern: '\bos\.RemoveAll\(|\brmtree\(|\brmSync\(|\bfs\.rm\(|\bremove_dir_all\(|\brm_rf\b'}
  - {name: catches_all, inExistingCode: true, pattern: '^except(?: (?:Base)?Exception(?: as \w+)?)?:|\bcatch *\((?:final )?(?:Exception\b|Throwable\b|\.\.\.)|\brecover\(\)'}
  - {name: drops_check, removed: true, pattern: '^(?:if|unless|guard|assert)\b'}
  - {name: drops_error, removed: true, pattern: '(?:^|\) )(?:raise|throw) \w|\breturn Err\(|^return .*\b(?:errors\.New|Errorf)\(|^panic!?\('}
# The first line of a definition that code outside its package can use, unless the path says otherwise.
public: '^(?:pub |public |export |(?:func(?: \((?:\w+ )?\*?[A-Z][^)]*\))?|type|var|const) [A-Z]|(?:async def|def|class) (?:[A-Za-z]|__init__))'
privatePath: '(?:^|/)(?:internal/|cmd/|_[a-z]|main\.\w+$)'
# The languages in which that mark is a choice. In others, helpers have it too.
exported: ["**/*.{go,rs,java,cs}"]
# A line that decides what runs next.
branch: '^(?:\} )?(?:if|elif|elsif|else if|unless|while|for|case|when|switch|match|guard)\b'
# A line that only writes to a log.
log: '(?i)^(?:[\w.]*\.)?_?(?:log(?:ger|ging)?|console|k?log|tracing|trace|channelz)(?:\.|::)\w+!?\(|^(?:trace|debug|info|warn)!\('
# The first line of an import, or of a statement that only names the file's package.
import: '^(?:import\b|from \S+ import\b|(?:pub(?:\(\w+\))? )?(?:use|mod) [\w{]|using (?:static )?[\w.]+;|package [\w.]+|export (?:type )?[{*]|require(?:_relative)?\b|(?:const|let|var) [^=]+= *(?:require|await import)\()'

# Names that the change removes.
names:
  # What stands straight before a name, or after one that starts a line, where it is defined.
  definesBefore: '(?:^|\W)(?:def|fn|fun|func|function\*?|class|type|const|let|var|val|enum|struct|union|interface|trait|record|module|namespace|define|alias|typealias|get|set) +$|^\} *$'
  definesAfter: '^(?:\??:[^:]|(?: +[\w.\[\]*]+)? *:?= )'
  # A type's first line, if the type may inherit members or have them generated.
  inherits: '\b(?:extends|implements|for)\b|^class \w+(?:\[.*\])?\(\w|\w *[:<] +[A-Z]'
  generatesMembers: '\blombok\b|__getattr__|method_missing'
  # A line or a path that tells of the past, where an old name belongs.
  pastLine: '(?i)deprecat|\bremov|renam|replac|former|previous|legacy|no longer|used to|instead of|\bold\b|\bwas\b|\bbefore\b|versionchanged'
  pastPath: '(?i)migrat|upgrad|versioned|(?:^|/)v?\d+\.[\dx]|archive|(?:^|/)(?:adrs?|rfcs?|proposals?|decisions|plans?|specs|designs?)/|\d{4}-\d\d|deprecat|breaking|\.changeset/'
  # Folders that every project has, and that so do not tell one module from another.
  commonFolders: src lib libs main java kotlin com org io dev internal pkg packages crates

tests:
  # The first line of a test. The first group that matches has its name.
  starts:
    - '^(?:async )?def (test\w*)'
    - '^func (?:\([^)]*\) )?((?:Test|Fuzz)[A-Z_]\w*)\('
    - '^(?:it|test|specify|scenario)(?:\.\w+)?[( ] *(?:"([^"]+)"|''([^'']+)''|`([^`]+)`)'
    - '^(?:public )?(?:function|func|void) (test\w+)\('
    - '^TEST(?:_[FP])?\(\w+, *(\w+)\)'
  # A line that makes the function below it a test.
  mark: '^(?:#\[(?:\w+::)*(?:rs)?test\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b)'
  # The start of a block of tests in a source file.
  inline: '^(?:(?:pub )?mod \w*tests? *\{|test .*\{$)'

# Titles that announce a change for which no test and no changelog entry is expected.
upkeepTitles:
  - '(?i)^\W*(?:chore|style|docs?|tests?|ci|build|deps|release|lint|perf)\b[(:\]!/]'
  - '(?i)^\W*(?:[\w/.()-]+: +)?(?:revert|bump|rename|move|tidy|simplify|reformat|inline|extract|restructure|speed up|optimi[sz]e|use .* instead of)\b'
  - '(?i)\btypos?\b|\brefact|\bclean ?up\b|no functional change|\bNFC\b|\b(?:clippy|linter|linting|lints?|mypy|type hints?|dead code|unused)\b'
  - '(?i)\b(?:fix|reduce|silence|resolve|address)\w*\W+(?:\w+ ){0,2}warnings?\b|\b(?:log messages?|logging|(?:info|debug) logs?)\b'
# A title that announces that something is taken out, so that its tests go too.
removalTitle: '(?i)\b(?:remov|delet|drop|revert|consolidat|dedup|prun|retir|trim)|削除'
# A label or a sentence that waives the changelog entry.
noChangelog: '(?i)\b(?:no|skip|without)[ :/_-]*(?:changelog|changeset|news|release[ _-]?notes?)|(?:changelog|changeset|release[ _-]?notes?)\W+(?:entry\W+)?(?:is\W+)?(?:none|skip|n/a|no\b|not[ _-](?:needed|required))'
# The title of a task that asks for the entry already.
changelogTask: '(?i)change ?log|changeset|release.?note|\bnews\b|変更履歴'
# The name of a file that is among fragments and is not one.
noFragment: '(?i)^[._]|readme|template|config|\.json$'
# The line of a changelog under which the entry goes.
unreleased: '(?i)^\W*(?:v?\d[\w.-]*\W+)?(?:unreleased|in development|upcoming|未リリース)'
# The heading of a release, which ends the unreleased changes.
release: '(?i)^(?:[#=]+ .*|\[?(?:version |release )?v?)\d+\.\d'

migrations:
  # Paths of migrations whose names do not start with a number, in lower case.
  globs: ["**/migrations/**/*.sql", "**/{alembic,migrations}/versions/*.py", "**/migrations/migration[0-9]*.{ts,js}"]
  hazards:
    - {name: drops_data, pattern: '(?i)\bdrop[ _]?(?:table|column)|\bremove_columns?\b|\b(?:RemoveField|DeleteModel)\(|\btruncate\b|\bdelete from\b', unless: '\bOLD\.'}
    - {name: renames_data, pattern: '(?i)\brename[ _]?(?:table|column|to)\b|\bRename(?:Field|Model)\('}
    - {name: requires_value, pattern: '(?i)\bset not null|\badd(?:[ _]column)?\b.*(?:\bnot null|null: false|nullable=False)', unless: '(?i)default|constraint'}
  # Dropping a table only to create it is no hazard. The group of each pattern is the table's name.
  dropsIfExists: '(?i)\bdrop table if exists \W?(\w+)'
  createsTable: '(?i)\bcreate table (?:if not exists )?\W?(\w+)'
  # The start of the part that undoes a migration, where dropping is expected.
  undo: '(?i)\b(?:def|function|func|void|async) +down(?:grade)?\b|\bdown *[:=(]|^-- *(?:\+\w+ |migrate:)down'

workflows:
  globs: [".github/workflows/*.{yml,yaml}"]
  # A line that does not say what runs: an empty one, a name, or a key whose value is on the next lines.
  label: '^$|^(?:- )?(?:name: .*|[\w-]+:(?: *[|>]-?)?)$'
  # The group, if there is one, is quoted in the reason. One that is "minor" is no news if
  # another workflow has it, or if the whole diff is a few lines.
  hazards:
    - {name: privileged_trigger, pattern: '^(?:on: .*|- )?\b(pull_request_target|workflow_run)(?::|\]|,|$)'}
    - {name: grants_write, pattern: '^([\w-]+: write(?:-all)?)$'}
    - {name: reads_secret, minor: true, pattern: '\$\{\{.*?\b(secrets\.\w+)', unless: GITHUB_TOKEN}
    - {name: ignores_failure, pattern: '^(continue-on-error: true)'}
    - {name: new_action, minor: true, pattern: '^(?:- )?uses: *["'']?(\w[\w.-]*/[\w.-]+)', unless: 'uses: *["'']?(?:actions|github)/|@[0-9a-f]{40}'}
