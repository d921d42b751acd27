# Words that clients send for a value of an enumeration. Letter case, spaces, hyphens and
# underscores never count, so in_progress needs no entry.
done: complete
completed: complete
