package store

import "syscall"

// noFollow opens a symbolic link itself instead of its target.
const noFollow = syscall.FILE_FLAG_OPEN_REPARSE_POINT
