# The environment variables that the check does not get. Names are compared in upper case.

# A variable holds a secret if a word of its name, between underscores, is one of these
words: AUTH JWT KEY KEYS PASS PAT
# or ends in one of these.
endings: [APIKEY, CREDENTIAL, CREDENTIALS, PASSPHRASE, PASSWD, PASSWORD, SECRET, SECRETS, TOKEN]

# These lead to a credential, or would let the check change the job's later steps.
prefixes: [ACTIONS_, ANTHROPIC_, AWS_CONTAINER_, CLAUDE_, GIT_CONFIG_KEY_, GIT_CONFIG_VALUE_, INPUT_, OTEL_EXPORTER_, STATE_]
names: >-
  ALL_INPUTS GITHUB_ACTION_INPUTS GITHUB_ENV GITHUB_OUTPUT GITHUB_PATH GITHUB_STATE GITHUB_STEP_SUMMARY
  GIT_ASKPASS GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS SSH_ASKPASS
