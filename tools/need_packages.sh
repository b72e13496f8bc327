#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing. Usage: need_packages.sh PACKAGE...
set -euo pipefail
missing=()
for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>&1) = installed ]] ||
        missing+=("$package")
done
((${#missing[@]})) || exit 0
if ((EUID)) || ! command -v apt-get >/dev/null; then
    echo "This needs Debian's packages. As root: apt-get install ${missing[*]}" >&2
    exit 1
fi
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
