# Add to .gitlab-ci.yml, set the two variables, and give the project a daily
# pipeline schedule: Claude Code moves while your code stands still.
moddrift:
  image: golang:1.26
  variables:
    MODDRIFT_REPOSITORY: URL-OF-YOUR-COPY-OF-MODDRIFT
    MODDRIFT_REF: main
    MODDRIFT_CACHE: $CI_PROJECT_DIR/.moddrift/cache
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "schedule"
    # A merge request's report is compared with the default branch's.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: moddrift
    paths: [.moddrift]
    when: always
  script:
    - command -v npm || { apt-get update && apt-get install -y --no-install-recommends npm; }
    - checkout=$(mktemp -d)
    - git clone --quiet --depth 1 --branch "$MODDRIFT_REF" "$MODDRIFT_REPOSITORY" "$checkout"
    - binary=$CI_PROJECT_DIR/.moddrift/bin/$(git -C "$checkout" rev-parse HEAD)
    - test -x "$binary" || { rm -rf .moddrift/bin && go build -C "$checkout" -ldflags=-s -o "$binary" ./cmd/moddrift; }
    - '"$binary" check --report gitlab=gl-code-quality-report.json'
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
