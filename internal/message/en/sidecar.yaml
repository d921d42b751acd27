check_failed: "The check failed {0} times."
not_reproduced: "No test showed the fault: the check passed in all {0} attempts."
review_fixes: "Review the fixes of {0}"
