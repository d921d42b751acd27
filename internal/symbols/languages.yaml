# How to find definitions in each language. The first entry serves for unknown endings.
#
#   endings         of file names
#   comments        start a comment that ends with its line
#   blockComments   pairs of marks around a comment
#   quotes          characters around a string that ends with its line
#   longStrings     pairs of marks around a string that may have several lines
#   regexLiterals   whether /.../ is a regular expression
#   definitions     patterns for the first line of a statement, without its indentation. The first
#                   that matches counts. The group "name" is the name, and "in" the type that it
#                   belongs to. With "braces", the statement must also end in a closing brace.
#   constant        a pattern for a constant on one line, with the group "name"
#   private         a pattern for the first line of a definition that other files cannot use
#   scope           where a name can be used without an import: in its "file" (the default), in its
#                   "folder", or "anywhere"
#
# A definition's end is found by its indentation, so no pattern is needed for it.
languages:
  - endings: .pl .pm .r .jl .nim .gd .tcl .ps1 .nu .fish
    comments: ['#', '//']
    blockComments: [['/*', '*/']]
    quotes: '"'
    definitions:
      - {kind: function, pattern: '^(?:\w+ )*(?:def|fn|fun|func|function|proc|sub|subroutine) +"?(?P<name>\w[\w-]*)'}
      - {kind: function, pattern: '^(?P<name>[\w.]+) *(?:<-|=) *function\b'}
      - &type {kind: type, pattern: '^(?:@?[a-z]+ )*(?:class|struct|enum|union|@?interface|trait|record|object|protocol|extension|actor|mixin) +(?P<name>[A-Za-z_]\w*)[^(=]*(?:$|[(<].*[^;]$)'}

  - endings: .py .pyi .pyx .pxd
    constant: '^(?P<name>[A-Z][A-Z0-9_]+)(?: *:[^=]+)? *= '
    comments: ['#']
    quotes: '"'''
    longStrings: [['"""', '"""'], ["'''", "'''"]]
    definitions:
      - {kind: function, pattern: '^(?:async +)?(?:def|cp?def(?: +[\w.]+)*?) +(?P<name>\w+) *[(\[]'}
      - {kind: type, pattern: '^(?:cdef +)?class +(?P<name>\w+)'}
      - &value {kind: value, pattern: '^(?P<name>\w+)(?: *:[^=]+)? *= '}

  - endings: .go
    constant: '^(?:const|var) +(?P<name>\w+)'
    private: '^(?:func +(?:\([^)]*\) *)?|type +|var +|const +)[a-z]'
    scope: folder
    comments: ['//']
    blockComments: &slashStar [['/*', '*/']]
    quotes: '"'''
    longStrings: [['`', '`']]
    definitions:
      - {kind: function, pattern: '^func +(?:\((?:\w+ +)?\*?(?P<in>\w+)[^)]*\) *)?(?P<name>\w+)[(\[]'}
      - {kind: type, pattern: '^type +(?P<name>\w+)'}
      - {kind: value, pattern: '^var +(?P<name>\w+)'}

  - endings: .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro
    constant: '^export +(?:const|let|var) +(?P<name>[\w$]+) *[:=]'
    private: '^(?:private |(?:static |async )*#)'
    comments: ['//']
    blockComments: *slashStar
    quotes: '"'''
    longStrings: [['`', '`']]
    regexLiterals: true
    definitions:
      - {kind: function, pattern: '^(?:[a-z]+ )*function[ *]+(?P<name>[\w$]+)'}
      - {kind: type, pattern: '^(?:[a-z]+ )*(?:class|interface|enum|type) +(?P<name>[A-Z_$][\w$]*)'}
      - {kind: function, pattern: '^(?:[a-z]+ )*(?:(?P<in>[A-Z][\w$]*)\.(?:prototype\.)?|[\w$.]+\.)?#?(?P<name>[\w$]+)(?: *:[^=]+=| *[:=]) *(?:async +)?(?:function\b|(?:<.*>)?\([^()]*\)[^=]*=>|[\w$]+ *=>|\(\{?$)'}
      - {kind: function, braces: true, pattern: '^(?:[a-z]+ )*[*#]?(?P<name>[\w$]+)(?:<.*>)? ?\('}
      - {kind: value, pattern: '^(?:export +)?(?:const|let|var) +(?P<name>[\w$]+)'}

  - endings: .rs
    constant: '^pub(?:\(.*?\))? +(?:const|static|type) +(?P<name>\w+) *[:=<]'
    private: '^(?:fn|async|unsafe|const|static|struct|enum|union|trait|impl|mod)\b'
    comments: ['//']
    blockComments: *slashStar
    longStrings: [['r#"', '"#'], ["'\"", "'"], ['"', '"']] # The second is the character '"', which starts no string.
    definitions:
      - {kind: function, pattern: '^(?:pub(?:\(.*?\))? +)?(?:[a-z]+ +|"\w+" +)*fn +(?P<name>\w+)'}
      - {kind: function, pattern: '^macro_rules! +(?P<name>\w+)'}
      - {kind: type, pattern: '^(?:pub(?:\(.*?\))? +)?(?:unsafe +)?(?:struct|enum|union|trait) +(?P<name>\w+)'}
      - {kind: type, pattern: '^(?:unsafe +)?impl\b.* for +&?(?:\w+::)*(?P<name>\w+)'}
      - {kind: type, pattern: '^(?:unsafe +)?impl(?:<.*?>)? +(?:\w+::)*(?P<name>\w+)'}
      - {kind: type, pattern: '^mod +(?P<name>tests?) *\{'}
      - {kind: value, pattern: '^(?:pub(?:\(.*?\))? +)?(?:const|static) +(?P<name>\w+) *:'}

  - endings: .java .cs .groovy .dart
    constant: '^public +(?:static +final|const|static +readonly) +\S+ +(?P<name>\w+) *='
    private: '^private '
    scope: folder
    comments: ['//', '#']
    blockComments: *slashStar
    quotes: '"'''
    longStrings: [['"""', '"""']]
    definitions:
      - *type
      - {kind: function, braces: true, pattern: '^(?:[a-z]+ +)+(?:\w+<)?\([^()]*\)>?\?? +(?P<name>\w+)[<(]'} # It returns a tuple.
      - &typedFunction {kind: function, braces: true, pattern: '^(?:[\w:<>,*&\[\]?.@]+ +)*?[*&]*(?:(?:\w+::)*(?P<in>\w+)(?:<[^()]*>)?::)?(?P<name>~?\w+)(?:<[\w, ]+>)? ?\('}

  - endings: .c .h .cc .cpp .cxx .hh .hpp .hxx .inl .ipp .tpp .cu .m .mm .y .l
    private: '^static '
    scope: anywhere
    comments: ['//', '#'] # A line for the preprocessor, like a comment, ends no block.
    blockComments: *slashStar
    quotes: '"'''
    longStrings: [['R"(', ')"']]
    definitions:
      - *typedFunction
      - {kind: function, braces: true, pattern: '^[-+] *\([^)]*\) *(?P<name>\w+)'}
      - {kind: type, braces: true, pattern: '^(?:typedef +|template *<.*> *)?(?:class|struct|union|enum(?: class)?) +(?:[A-Z_]+ +)?(?P<name>\w+)[^=]*$'}

  - endings: .kt .kts .scala .swift .php .zig .sol
    private: '^(?:file)?private '
    scope: anywhere
    comments: ['//']
    blockComments: *slashStar
    quotes: '"'''
    longStrings: [['"""', '"""']]
    definitions:
      - {kind: function, pattern: '^(?:@?\w+(?:\[\w+\])? )*(?:fun|func|def|fn|function) +(?:<.*?> *)?&?(?:(?P<in>\w+)(?:<.*?>)?\.)?(?P<name>\w+)'}
      - {kind: function, braces: true, pattern: '^(?:[a-z]+ )*(?P<name>init|constructor)\??\('}
      - *type

  - endings: .rb .rake .cr .ex .exs
    private: '^(?:private |defp |defmacrop )'
    scope: anywhere
    comments: ['#']
    blockComments: [['=begin', '=end']]
    quotes: '"'''
    longStrings: [['"""', '"""']]
    definitions:
      - {kind: function, pattern: '^(?:private +)?def(?:p|macrop?)? +(?:self\.)?(?P<name>\w+[?!]?)'}
      - {kind: type, pattern: '^(?:class|module|defmodule) +(?:\w+(?:::|\.))*(?P<name>\w+)'}
      - *value

  - endings: .lua
    private: '^local '
    comments: ['--']
    blockComments: [['--[[', ']]']]
    quotes: '"'''
    definitions:
      - {kind: function, pattern: '^(?:local +)?function +(?:(?:\w+\.)*(?P<in>\w+)[.:])?(?P<name>\w+)'}
      - {kind: function, pattern: '^(?:local +)?(?:\w+\.)*(?P<name>\w+) *= *function\b'}

  - endings: .sh .bash .zsh
    scope: folder
    comments: ['#']
    quotes: '"'''
    definitions:
      - {kind: function, pattern: '^function +(?P<name>[\w:-]+)'}
      - {kind: function, pattern: '^(?P<name>[\w:-]+) *\(\)'}

# Words that start a statement which only looks like a definition.
statements: >
  if else elif for foreach while do switch match case when try catch finally return throw new await yield with using lock
  synchronized
# Words that continue a definition at its own indentation.
continuations: where throws rescue ensure else end
