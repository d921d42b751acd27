# What makes a change risky, the gravest first. A file has a risk if its path
# has one of the words in any form, or if it matches one of the globs in lower
# case. Each risk has two texts in the message catalogue.
- name: security
  weight: 3
  words: [auth, authn, authz, authentication, oauth, oidc, saml, sso, login, password, credential, secret,
    crypto, encrypt, permission, acl, iam, rbac, jwt, csrf, cors, xss, sanitize, security, session, tls, ssl, certificate]
  globs: ["**/codeowners", "**/.env", "**/*.{pem,key}"]
- name: money
  weight: 2
  words: [payment, billing, invoice, refund, stripe]
- name: data
  weight: 2
  words: [migration]
  globs: ["**/*.sql", "**/*.prisma", "**/db/schema.rb"]
- name: delivery
  weight: 1.5
  words: [deploy, deployment, helm, terraform]
  globs: [".github/{workflows,actions}/**", ".circleci/**", ".gitlab-ci.yml", "**/action.{yml,yaml}", "**/{dockerfile,jenkinsfile}*", "**/*.tf"]
- name: contract
  weight: 1
  words: [openapi, swagger]
  globs: ["**/*.{proto,graphql,thrift}"]
- name: dependencies
  weight: 0.5
  globs: ["**/{go.mod,go.sum,package.json,cargo.toml,pyproject.toml,pom.xml,gemfile,composer.json}",
    "**/{requirements*.txt,build.gradle*,*.lock,*-lock.json,*-lock.yaml}"]
