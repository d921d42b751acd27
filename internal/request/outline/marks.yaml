# The starts of lines that are pasted output, and not prose.
logs: ["$ ", ">>> ", "Traceback (", 'File "', "Caused by:", "panic:", "goroutine ", "npm ERR", "Exception in ", "#include", "fatal:",
  "error:", "warning:", "error[", "ERROR", "WARN", "INFO ", "DEBUG ", "FATAL", "[ERROR", "[WARN", "[INFO", "[DEBUG", "// ", "make[", "make:"]

# The marks before and after a line that is a label.
labels: [["**", "**"], ["__", "__"], ["【", "】"], ["《", "》"], ["==", "=="], ["■", ""], ["▼", ""], ["◆", ""]]

# The HTML tags that a reader does not see.
tags: >
  a b i u s em strong span img video sub sup del ins font center small table thead tbody blockquote picture source
  li ul ol details summary
