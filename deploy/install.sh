#!/bin/sh
# Install Likelier and its PostgreSQL driver, at the tested versions, into an environment of its own: install.sh FOLDER
set -eu
folder=${1:?Name the folder to install into, such as /opt/likelier}
source=$(cd "$(dirname "$0")/.." && pwd)

umask 022  # the bot runs as another user
python3 -m venv "$folder"
"$folder/bin/pip" install --quiet --disable-pip-version-check --constraint "$source/constraints.txt" "$source[postgres]"
