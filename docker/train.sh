#!/bin/sh
# Writes app.aot beside sluice.jar, from one start of Sluice that stops before it connects to anything.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cat > "$scratch/kubeconfig" <<'END'
{"current-context": "none",
 "contexts": [{"name": "none", "context": {"cluster": "none"}}],
 "clusters": [{"name": "none", "cluster": {"server": "https://127.0.0.1:1"}}]}
END
KUBECONFIG="$scratch/kubeconfig" java @jvm.options -XX:AOTCacheOutput=app.aot -Xlog:aot=error -Dspring.context.exit=onRefresh \
  -jar "$PWD/sluice.jar" --sluice.data-dir="$scratch/data" --server.port=0
