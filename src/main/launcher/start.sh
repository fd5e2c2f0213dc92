# For the checkout's launcher and the installed one, which set java, jar, cache and options.

# Mien sets these itself when they are missing, but that slows its start.
export ORT_DISABLE_TELEMETRY=1 OPENCV_LOG_LEVEL=OFF

# Outside a UTF-8 locale, Java on Linux cannot read accented arguments or file names.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  C.UTF-8 | C.utf8) ;;
  *) if [ -d /proc/self ] && [ "$(locale charmap 2>/dev/null)" != UTF-8 ]; then export LC_ALL=C.UTF-8; fi ;;
esac

start() {
  terminal=false
  if [ -t 2 ]; then terminal=true; fi
  exec "$java" "@$options" -XX:AOTCache="$cache" -Dmien.terminal=$terminal -jar "$jar" "$@"
}
