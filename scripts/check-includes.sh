#!/usr/bin/env bash
# Includes point one way, down the flow in docs/architecture.md. Each folder may include itself and those listed.
set -euo pipefail

outside="base model kb/kb.h kb/access_tokens.h"
declare -A allowed=(
  [base]="os"
  [os]="base"
  [model]="base"
  [text]="base model"
  [signature]="base model text"
  [diagnose]="base model text signature"
  [fixes]="base model text"
  [match]="base model text signature diagnose"
  [known]="base model text signature diagnose match"
  [store]="base model match"
  [importers]="base model text match/patterns.h"
  [kb]="base model text signature diagnose fixes match known store importers"
  [indexers]="base model text signature diagnose fixes match known"
  [params]="$outside"
  [http]="base"
  [render]="base text/prose.h"
  [sync]="$outside http"
  [remote]="$outside params http"
  [server]="$outside params"
  [cli]="$outside params http render sync remote server"
)

status=0
while IFS=: read -r file line text; do
  folder=${file#src/}
  folder=${folder%%/*}
  header=${text#*[\"<]}
  header=${header%[\">]*}
  list=" $folder os ${allowed[$folder]?no layer is named $folder} "
  [[ $folder != store ]] || list+="sqlite3.h "
  if [[ $list != *" ${header%%/*} "* && $list != *" $header "* ]]; then
    echo "$file:$line: $folder may not include $header" >&2
    status=1
  fi
done < <(grep -rnE --include='*.[ch]' '^#include ("|<sqlite3\.h>)' src importers)
exit "$status"
