check_failed: "The check failed {0} times. This is the end of its last output:"
not_reproduced: "No test showed the fault: the check passed in all {0} attempts."
review_fixes: "Review the fixes of {0}"
