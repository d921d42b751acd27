# What "baton init --claude" puts in a workflow for a repository.
#
# Of a list of rules, the first that fits is taken. A rule fits if one of its
# "files" (glob patterns) exists and has a match for its "pattern", and if the
# commands of the check have a match for "runs". Each of the three may be left out.
#
# A step's <value> is what the pattern's first group matched. That is the only text
# of the repository that reaches a step, so a group may match only digits or fixed words.

# Checks for a repository in which checkout/testcommands.yaml finds none. They are too
# uncertain for a plan, but a person reads the workflow before it is used.
guesses:
  - {files: [GNUmakefile, makefile], pattern: &target '(?m)^test *:(?:[^=]|$)', check: make test}
  - {files: [Justfile, .justfile], pattern: *target, check: just test}
  - {files: ["*.sln", "*.slnx", "*.csproj", "*.fsproj"], check: dotnet test}
  - {files: [uv.lock], pattern: 'name = "pytest"', check: uv run pytest}
  - {files: [tests/test_*.py, tests/*_test.py, tests/*/test_*.py, test/test_*.py, test_*.py, "*_test.py"], check: python -m pytest}
  - {files: [Rakefile], pattern: '\btask\W+test\b', check: bundle exec rake test}
  - {files: [package.json], pattern: '"vitest"\s*:', check: npx vitest run}
  - {files: [package.json], pattern: '"jest"\s*:', check: npx jest}

# Programs that run the commands in a file. Those count as commands of the check.
runners:
  make: [Makefile, makefile, GNUmakefile]
  just: [justfile, Justfile, .justfile]

# A toolchain is set up if the check's commands name one of its programs. If the check
# goes through a runner or a script, it is also set up if one of its files exists.
# Each item of "steps" is a list of rules, and gives at most one step.
#
# Caches are off: a job would save what the agent left in them for other workflows to use.
toolchains:
  - name: just
    programs: just
    steps:
      - - step: "run: pipx install rust-just"

  - name: Go
    programs: go gotestsum ginkgo
    files: [go.mod, go.work]
    steps:
      - - files: [go.mod]
          step: |
            uses: actions/setup-go@v7
            with: {go-version-file: go.mod, cache: false}
        - step: |
            uses: actions/setup-go@v7
            with: {go-version: stable, cache: false}

  - name: Node.js
    programs: node npm npx pnpm yarn
    files: [package.json]
    steps:
      - - files: [.nvmrc]
          step: |
            uses: actions/setup-node@v7
            with: {node-version-file: .nvmrc, package-manager-cache: false}
        - files: [.node-version]
          step: |
            uses: actions/setup-node@v7
            with: {node-version-file: .node-version, package-manager-cache: false}
        - files: [.tool-versions]
          pattern: '(?m)^node(?:js)? '
          step: |
            uses: actions/setup-node@v7
            with: {node-version-file: .tool-versions, package-manager-cache: false}
        - files: [package.json]
          pattern: '"(?:engines|volta)"\s*:\s*\{[^}]*"node"\s*:\s*"[^>*]' # ">=18" would give the newest of all
          step: |
            uses: actions/setup-node@v7
            with: {node-version-file: package.json, package-manager-cache: false}
        - step: |
            uses: actions/setup-node@v7
            with: {node-version: lts/*, package-manager-cache: false}
      - - files: [package.json]
          pattern: '"packageManager"\s*:\s*"pnpm@(\d+\.\d+\.\d+)'
          step: "run: npm install --global pnpm@<value> && pnpm install --frozen-lockfile"
        - files: [pnpm-lock.yaml]
          pattern: 'lockfileVersion: \W?6'
          step: "run: npm install --global pnpm@8 && pnpm install --frozen-lockfile"
        - files: [pnpm-lock.yaml]
          step: "run: npm install --global pnpm@10 && pnpm install --frozen-lockfile"
        - files: [yarn.lock]
          pattern: '(?m)^__metadata:' # Yarn 2 or later
          step: "run: npm install --global --force corepack && corepack enable && yarn install --immutable"
        - files: [yarn.lock]
          step: "run: npm install --global yarn && yarn install --frozen-lockfile"
        - files: [package-lock.json, npm-shrinkwrap.json]
          step: "run: npm ci"
        - files: [bun.lock, bun.lockb] # Bun installs the packages
        - files: [package.json]
          step: "run: npm install --no-package-lock"

  - name: Bun
    programs: bun bunx
    files: [bun.lock, bun.lockb]
    steps:
      - - step: |
            uses: oven-sh/setup-bun@v2
            with: {no-cache: true}
      - - files: [bun.lock, bun.lockb]
          step: "run: bun install --frozen-lockfile"
        - files: [package.json]
          step: "run: bun install --no-save"

  - name: Deno
    programs: deno
    files: [deno.json, deno.jsonc]
    steps:
      - - step: "uses: denoland/setup-deno@v2"

  - name: Python
    programs: python python3 pip pytest tox nox uv poetry pipenv
    files: [pyproject.toml, setup.py, requirements.txt, Pipfile]
    steps:
      - - files: [uv.lock]
          step: &uv |
            uses: astral-sh/setup-uv@v10.0.1
            with: {activate-environment: true, enable-cache: false}
        - {runs: '\buv run\b', step: *uv}
        - files: [.python-version]
          step: |
            uses: actions/setup-python@v7
            with: {python-version-file: .python-version}
        - files: [pyproject.toml]
          pattern: '(?m)^(?:requires-)?python *= *["''](?:~=|==|~) *(3\.\d+)\.[\d*]' # one minor version
          step: &python-version |
            uses: actions/setup-python@v7
            with: {python-version: "<value>"}
        - files: [pyproject.toml]
          pattern: '(?m)^(?:requires-)?python *= *["''][^"''\n]*<=? *3\.'
          step: |
            uses: actions/setup-python@v7
            with: {python-version-file: pyproject.toml}
        - files: [pyproject.toml]
          pattern: '(?m)^(?:requires-)?python *= *["''](?:>=|\^|~=) *(3\.(?:1[4-9]|[2-9]\d))'
          step: *python-version
        - step: |
            uses: actions/setup-python@v7
            with: {python-version: "3.13"}
      # Requirements files, unless a tool with a lock file installs the packages.
      - - &locked {files: [uv.lock, poetry.lock, Pipfile.lock]}
        - &run-by-tool {runs: '\b(?:uv|poetry) run\b'}
        - files: [requirements.txt]
          step: "run: pip install -r requirements.txt"
      - - *locked
        - *run-by-tool
        - {files: [requirements-test.txt], step: "run: pip install -r requirements-test.txt"}
        - {files: [test-requirements.txt], step: "run: pip install -r test-requirements.txt"}
        - {files: [requirements/test.txt], step: "run: pip install -r requirements/test.txt"}
        - {files: [tests/requirements.txt], step: "run: pip install -r tests/requirements.txt"}
        - {files: [requirements-dev.txt], step: "run: pip install -r requirements-dev.txt"}
        - {files: [requirements_dev.txt], step: "run: pip install -r requirements_dev.txt"}
        - {files: [dev-requirements.txt], step: "run: pip install -r dev-requirements.txt"}
        - {files: [requirements/dev.txt], step: "run: pip install -r requirements/dev.txt"}
      - - *locked
        - *run-by-tool
        - files: [pyproject.toml]
          pattern: '(?m)^\[dependency-groups\].*\n(?:(?:[^\[\n].*)?\n)*?(tests?|testing|dev) *='
          step: "run: python -m pip install --upgrade pip && pip install --group <value>"
      # The project itself. It is editable, so that the check sees the agent's changes.
      - - files: [uv.lock]
          pattern: '(?m)^\[package\.optional-dependencies\].*\n(?:(?:[^\[\n].*)?\n)*?(tests?|testing|dev) *='
          step: "run: uv sync --frozen --extra <value>"
        - files: [uv.lock]
          step: "run: uv sync --frozen"
        - files: [poetry.lock]
          step: &poetry |
            run: |
              pip install poetry
              poetry install --all-extras
              echo "$(poetry env info --path)/bin" >>"$GITHUB_PATH"
        - {runs: '\bpoetry run\b', step: *poetry}
        - {files: [pyproject.toml], pattern: '(?m)^\[tool\.poetry\.(?:group|dev-dependencies)', step: *poetry}
        - *run-by-tool
        - files: [Pipfile.lock]
          step: "run: pip install pipenv && pipenv sync --dev --system"
        - files: [pyproject.toml]
          pattern: '(?m)^\[project\.optional-dependencies\].*\n(?:(?:[^\[\n].*)?\n)*?(tests?|testing) *='
          step: &extra "run: pip install -e '.[<value>]'"
        - files: [pyproject.toml]
          pattern: '(?m)^\[project\.optional-dependencies\].*\n(?:(?:[^\[\n].*)?\n)*?(dev) *='
          step: *extra
        - files: [setup.py, setup.cfg]
          pattern: '(?s)extras_require.*?["''\n](tests?|testing|dev)["'']? *[:=]'
          step: *extra
        - files: [pyproject.toml, setup.py]
          pattern: '(?m)^\[(?:project|build-system)\]|\bsetup\('
          step: "run: pip install -e ."
      - - {files: [uv.lock, poetry.lock, Pipfile.lock], pattern: '"(?:pytest|tox)"'}
        - *run-by-tool
        - {files: [uv.lock], runs: '\bpytest\b', step: "run: uv pip install pytest"}
        - {files: [uv.lock]}
        - {runs: '\bpytest\b', step: "run: pip install pytest"}
        - {runs: '\btox\b', step: "run: pip install tox"}
        - {runs: '\bnox\b', step: "run: pip install nox"}

  - name: Rust
    programs: cargo
    files: [Cargo.toml]
    steps:
      - - files: [rust-toolchain.toml, rust-toolchain]
          step: "run: rustup toolchain install"
        - step: "run: rustup default stable"

  - name: Java
    programs: java mvn ./mvnw gradle ./gradlew sbt
    files: [pom.xml, build.gradle, build.gradle.kts, build.sbt]
    steps:
      - - files: [.java-version]
          step: |
            uses: actions/setup-java@v5
            with: {distribution: temurin, java-version-file: .java-version}
        - files: [pom.xml]
          pattern: '<(?:java\.version|maven\.compiler\.(?:release|target|source)|release)>(?:1\.)?(8|[1-9]\d)<'
          step: &java-version |
            uses: actions/setup-java@v5
            with: {distribution: temurin, java-version: "<value>"}
        - files: [build.gradle, build.gradle.kts, "*/build.gradle", "*/build.gradle.kts"]
          pattern: '(?:JavaLanguageVersion\.of\(|jvmToolchain\(|JavaVersion\.VERSION_)(1[7-9]|[2-9]\d)\b' # Gradle 9 needs 17
          step: *java-version
        - step: |
            uses: actions/setup-java@v5
            with: {distribution: temurin, java-version: "21"}
      - - files: [build.sbt]
          step: "uses: sbt/setup-sbt@v1"

  - name: Ruby
    programs: ruby bundle rake rspec bin/rails
    files: [Gemfile]
    steps:
      - - files: [.ruby-version]
          step: "uses: ruby/setup-ruby@v1"
        - files: [Gemfile]
          pattern: '(?m)^ruby +["''](\d+\.\d+(?:\.\d+)?)["'']'
          step: |
            uses: ruby/setup-ruby@v1
            with: {ruby-version: "<value>"}
        - step: |
            uses: ruby/setup-ruby@v1
            with: {ruby-version: ruby}
      - - files: [Gemfile]
          step: "run: bundle install"

  - name: .NET
    programs: dotnet
    files: ["*.sln", "*.slnx", "*.csproj", "*.fsproj"]
    steps:
      - - files: [global.json]
          pattern: '"version"'
          step: |
            uses: actions/setup-dotnet@v6
            with: {global-json-file: global.json}
        - files: [Directory.Build.props, "*.?sproj", "*/*.?sproj", "*/*/*.?sproj"]
          pattern: '<TargetFramework>net(\d+\.\d)\b'
          step: |
            uses: actions/setup-dotnet@v6
            with: {dotnet-version: <value>.x}
        - step: |
            uses: actions/setup-dotnet@v6
            with: {dotnet-version: 10.0.x}

  - name: PHP
    programs: php composer phpunit vendor/bin/phpunit
    files: [composer.json]
    steps:
      - - step: |
            uses: shivammathur/setup-php@v2
            with: {php-version: "8.4"}
      - - files: [composer.json]
          step: "run: composer install --no-interaction"

  - name: Elixir
    programs: mix
    files: [mix.exs]
    steps:
      - - files: [.tool-versions]
          pattern: '(?m)^elixir '
          step: |
            uses: erlef/setup-beam@v1
            with: {version-file: .tool-versions, version-type: strict}
        - step: |
            uses: erlef/setup-beam@v1
            with: {otp-version: "27", elixir-version: "1.18"}
      - - files: [mix.exs]
          step: "run: mix deps.get"

  - name: Dart
    programs: dart flutter
    files: [pubspec.yaml]
    steps:
      - - files: [pubspec.yaml]
          pattern: 'sdk: *flutter'
          step: "uses: subosito/flutter-action@v2"
        - step: "uses: dart-lang/setup-dart@v1"

  - name: Zig
    programs: zig
    files: [build.zig]
    steps:
      - - step: |
            uses: mlugg/setup-zig@v2
            with: {use-cache: false}
