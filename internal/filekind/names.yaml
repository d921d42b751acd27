# What a path says about a file. Every entry is in lower case, and entries are
# separated by white space.

# Endings of file names.
code: >
  .go .py .pyi .pyx .pxd .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .java .kt .kts .scala .groovy
  .clj .cljs .cljc .rs .c .h .cc .cpp .cxx .hh .hpp .hxx .inl .ipp .tpp .cu .m .mm .swift .cs .fs .vb .rb .rake .php
  .pl .pm .lua .r .jl .dart .ex .exs .erl .hrl .hs .ml .mli .elm .zig .nim .cr .sol .gd .f90 .el .vim .tcl .y .l
  .sh .bash .zsh .fish .nu .ps1
asset: >
  .css .scss .sass .less .html .htm .erb .haml .slim .twig .jinja .j2 .hbs .ejs .pug .tmpl .tpl .liquid .cshtml .razor
  .xaml .sql .proto .graphql .gql .prisma .thrift .g4 .pegjs .jq .glsl .wgsl .po .strings .arb
doc: .md .mdx .markdown .rst .adoc .asciidoc .rdoc .org .tex .pod .txt
config: >
  .json .jsonc .json5 .yaml .yml .toml .ini .cfg .conf .properties .xml .gradle .sbt .cmake .mk .bzl .bazel .nix .tf
  .tfvars .hcl .csproj .gemspec .plist .dockerfile .service .example
test: .bats .feature
# Languages whose tests stand in the source files that they test.
inlineTests: .rs .zig
dotNet: .cs .fs .vb .razor .cshtml
data: >
  .png .jpg .jpeg .gif .webp .ico .svg .bmp .pdf .eps .mp3 .mp4 .mov .wav .ttf .otf .woff .woff2 .eot .zip .gz .tgz .xz
  .bz2 .tar .jar .class .pyc .so .dll .exe .o .a .wasm .bin .dat .db .sqlite .parquet .npy .npz .csv .tsv .jsonl .log
  .out .golden .ipynb .patch .diff .pem .key .crt .mo
derived: >
  .min.js .min.mjs .min.css .bundle.js .umd.js .map .snap .lock -lock.json -lock.yaml .pb.go .pb.gw.go .pb.cc .pb.h
  _pb2.py _pb2.pyi _pb2_grpc.py _pb.js _pb.ts _generated.go .generated.ts .generated.cs .gen.go .gen.ts .designer.cs
  .g.dart .freezed.dart go.sum npm-shrinkwrap.json

# Whole names, with or without an ending.
docNames: readme changelog changes contributing history news notice authors license licence copying
configNames: >
  makefile gnumakefile dockerfile containerfile justfile rakefile gemfile procfile jenkinsfile vagrantfile codeowners
  go.mod go.work setup.py noxfile.py cmakelists.txt requirements.txt requirements-dev.txt constraints.txt manifest.in
  build.gradle.kts settings.gradle.kts gulpfile.js gruntfile.js

manifests: >
  go.mod package.json cargo.toml pyproject.toml setup.py setup.cfg requirements.txt pom.xml build.gradle build.gradle.kts
  libs.versions.toml gemfile composer.json mix.exs pubspec.yaml

# Names of files or folders that record the past.
records: changelog changelogs changes history news announce releases release-notes releasenotes whatsnew blog _posts

# Folders.
testFolders: test tests __tests__ __mocks__ spec e2e testsuite androidtest cypress
fixtureFolders: testdata fixtures __fixtures__ __snapshots__
catalogueFolders: locale locales i18n l10n lang langs translations _locales po
docFolders: doc docs documentation man website
sampleFolders: examples demo demos benches mocks testutil testutils stories generated externals extern
# Below the likes of src, these are as likely to be a part of the product.
outerSampleFolders: example samples benchmark benchmarks
# So are these, anywhere but at the root.
topSampleFolders: sample bench playground sandbox scripts script site build deps external fuzz testing release hack
sourceFolders: src lib app internal pkg
foreignFolders: >
  node_modules bower_components jspm_packages vendor vendored _vendor third_party third-party thirdparty 3rdparty
  site-packages venv __pycache__ __generated__ dist flow-typed single_include single-include single_header
# Below these parents, such a name is the product's own word.
ownFolders: >
  api/vendor components/vendor controllers/vendor domain/vendor features/vendor models/vendor modules/vendor pages/vendor
  routes/vendor services/vendor views/vendor cmd/dist internal/dist pkg/dist src/dist lib/venv
# Hidden folders are tools' own, except for these.
hiddenFolders: >
  .github .gitlab .circleci .buildkite .ci .devcontainer .husky .storybook .vscode .vitepress .vuepress .changeset
  .specify .well-known

# The ending that stands for each of these, because their languages test each other.
families: {.jsx: .js, .mjs: .js, .cjs: .js, .ts: .js, .tsx: .js, .mts: .js, .cts: .js, .vue: .js, .svelte: .js,
  .kt: .java, .scala: .java, .groovy: .java, .h: .c, .cc: .c, .cpp: .c, .cxx: .c, .hh: .c, .hpp: .c, .exs: .ex, .pyx: .py, .bats: .sh}
