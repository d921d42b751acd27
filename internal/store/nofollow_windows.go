package store

import "syscall"

// noFollow opens a link itself, which then fails the check for a regular file.
const noFollow = syscall.FILE_FLAG_OPEN_REPARSE_POINT
