#!/bin/sh
# Give each named learner an account with a private home, and print its name and new password.
#   sudo sh enrol.sh ada grace >> passwords.csv
set -eu

[ $# -gt 0 ] || { echo "Name the learners: sudo sh enrol.sh ada grace" >&2; exit 1; }
for name; do
    # JupyterHub folds names to lower case, and a longer one overflows the path of a kernel's socket.
    if ! LC_ALL=C expr "x$name" : 'x[a-z][a-z0-9._-]\{0,19\}$' >/dev/null; then
        echo "No one was enrolled. '$name' must start with a to z, and have at most 20 of: a-z 0-9 . _ -" >&2
        exit 1
    fi
done

groupadd --force learners
groupadd --force lecturers
for name; do
    if id "$name" >/dev/null 2>&1; then
        echo "$name has an account, which is left as it is. To admit it: usermod -aG learners $name; chmod 700 ~$name" >&2
        continue
    fi
    password=$(head -c 12 /dev/urandom | base64 | tr '+/' 'xy')
    useradd --create-home --key HOME_MODE=0700 --groups learners --shell /bin/bash "$name"
    echo "$name:$password" | chpasswd
    echo "$name,$password"
done
