# shellcheck shell=sh disable=SC2154
# A self-hosting compiler in miniature, with pinion's command line, on which the pipeline's rules are quick to test.
#
# It "compiles" by joining compiler/src/tables.rs, which sets its intrinsics, helpers, features, targets, codegen and
# quirk, to compiler/src/main.rs, which is this script. In builtin/, a line is `use INTRINSIC`, `feature NAME` or
# `helper NAME SIGNATURE`; in compiler/src/extra.rs, `feature NAME`.

[ -z "${STEP_LOG:-}" ] || step "$PPID" "compiler $1" || exit 1
status=0

has() { case " $1 " in *" $2 "*) ;; *) return 1 ;; esac; }

error() {
    echo "$1 Error: $2" >&2
    status=1
}

check_files() {
    for file; do
        line=0
        while read -r kind name signature; do
            line=$((line + 1))
            case $kind in
            use)
                has "$intrinsics" "$name" || error "$file($line,5)" "unknown intrinsic \`$name\`"
                printf '%s\t%s\t%s\n' "$name" "$file" "$line"
                ;;
            feature) has "$features" "$name" || error "$file($line,9)" "\`$name\` is not supported" ;;
            helper) defined="${defined:-} $name $name:$signature" ;;
            esac
        done <"$file"
    done
}

check_helpers() {
    for helper in $helpers; do
        if ! has "$defined" "${helper%:*}"; then
            error pinion: "helper \`${helper%:*}\` is missing from builtin/"
        elif ! has "$defined" "$helper"; then
            error pinion: "helper \`${helper%:*}\` has signature other than ${helper#*:}"
        fi
    done
}

emit() {
    echo '#!/bin/sh'
    echo "# For $1, by code generator $codegen."
    case $quirk in
    random) echo "# $$" ;;
    miscompiles) echo 'miscompiled=yes' ;;
    miscompiles-trigger) ! grep -q trigger compiler/src/extra.rs || echo 'miscompiled=yes' ;;
    differs-under-rustc) echo "# ${built_by:-pinion}" ;;
    differs-when-emulated) echo "# ${EMULATED:-no}" ;;
    esac
    [ -z "${miscompiled:-}" ] || echo '# Wrong code.'
    cat compiler/src/tables.rs compiler/src/main.rs
    sed 's/^/# /' builtin/*/*
}

case $1 in
--print)
    case $2 in intrinsics) names=$intrinsics ;; helpers) names=$helpers ;; *) names=$targets ;; esac
    for name in $names; do printf '%s\tmore\n' "${name%:*}"; done
    ;;
--check-builtin=rust) check_files builtin/*/*.rs && check_helpers ;;
--check-builtin) check_files builtin/*/* && check_helpers ;;
--check) check_files compiler/src/extra.rs ;;
--behave) [ "$quirk" != misbehaves ] || status=1 ;;
*)
    check_files compiler/src/extra.rs
    [ "$status" != 0 ] || emit "${6#--target=}" >"$5" || status=1
    ;;
esac
exit "$status"
