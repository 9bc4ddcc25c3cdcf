# shellcheck shell=bash
# Shared by the scripts in checks/. It moves to the repository's root, and gives a scratch folder, $work.
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
work=$(mktemp -d)
started=()
clean_up() {
  if [ ${#started[@]} -gt 0 ]; then
    kill "${started[@]}" 2>/dev/null || true
    wait
  fi
  rm -rf "$work"
}
trap clean_up EXIT

fail() {
  echo "${script##*/}: $1" >&2
  find "$work" -maxdepth 1 -name '*.log' -exec tail -v {} + >&2
  exit 1
}

# Runs a program until the script ends, with its output in $work/NAME.log.
# usage: start NAME COMMAND...
start() {
  "${@:2}" >"$work/$1.log" 2>&1 &
  started+=($!)
}

# usage: await DESCRIPTION COMMAND...
await() {
  local deadline=$((SECONDS + 120))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "timed out waiting for $1"
    sleep 0.2
  done
}

# Starts an X server of the script's own, with OpenGL.
# usage: start_display WIDTHxHEIGHT
start_display() {
  .ci/packages xvfb xdotool x11-utils libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 libegl1 libegl-mesa0 libgles2 \
    libgl1 libgl1-mesa-dri imagemagick fonts-wqy-microhei
  start display Xvfb -displayfd 3 -noreset -screen 0 "$1x24" 3>"$work/display"
  await "the display" test -s "$work/display"
  DISPLAY=:$(<"$work/display")
  export DISPLAY
  unset WAYLAND_DISPLAY
}

# Waits for a window, puts it in the screen's corner with the focus, and sets $window.
# usage: take_window TITLE_PATTERN
take_window() {
  await "the window" xdotool search --onlyvisible --name "$1"
  window=$(xdotool search --onlyvisible --name "$1" | head -n 1)
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

# Starts a Wayland compositor in a window of the X server, for the programs that start after it with `env -u DISPLAY`.
# Their windows fill it. Sets $window to the compositor's.
# usage: start_wayland WESTON_ARGUMENT...
start_wayland() {
  .ci/packages weston libwayland-egl1
  XDG_RUNTIME_DIR=$(mktemp -d -p "$work")
  export XDG_RUNTIME_DIR
  # On a busy machine, a key's release may come so late that it would repeat.
  printf '%s\n' '[keyboard]' repeat-delay=60000 >"$work/weston.ini"
  start weston weston --config="$work/weston.ini" --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so \
    --socket=wayland --idle-time=0 "$@"
  compositor=${started[-1]}
  export WAYLAND_DISPLAY=wayland
  # xdotool can't read its title.
  await Weston xdotool search --onlyvisible --class weston
  window=$(xdotool search --onlyvisible --class weston)
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

stop_wayland() {
  kill "$compositor"
  wait "$compositor"
  unset WAYLAND_DISPLAY
}

# Starts a real pinyin input method for the programs that start after it. `fcitx5-remote -s` switches to the others.
# usage: start_pinyin [OTHER_METHOD]
# shellcheck disable=SC2119,SC2120
start_pinyin() {
  .ci/packages fcitx5 fcitx5-modules fcitx5-chinese-addons dbus
  local settings=$work/fcitx/fcitx5
  mkdir -p "$settings/conf"
  printf '%s\n' '[Groups/0]' Name=Default 'Default Layout=us' DefaultIM=pinyin '[Groups/0/Items/0]' Name=keyboard-us \
    '[Groups/0/Items/1]' Name=pinyin '[GroupOrder]' 0=Default >"$settings/profile"
  [ $# -eq 0 ] || printf '%s\n' '[Groups/0/Items/2]' "Name=$1" >>"$settings/profile"
  printf '%s\n' '[Behavior]' ActiveByDefault=True ShowInputMethodInformation=False >"$settings/config"
  echo UseOnTheSpot=True >"$settings/conf/xim.conf"
  printf '%s\n' FirstRun=False CloudPinyinEnabled=False PreeditInApplication=True PreeditCursorPositionAtBeginning=False \
    >"$settings/conf/pinyin.conf"
  export XMODIFIERS=@im=fcitx LC_ALL=C.UTF-8 DBUS_SESSION_BUS_ADDRESS=unix:path=$work/bus
  start bus dbus-daemon --session --nofork --address="$DBUS_SESSION_BUS_ADDRESS"
  await D-Bus test -S "$work/bus"
  start fcitx env XDG_{CONFIG,DATA,CACHE}_HOME="$work/fcitx" \
    fcitx5 --disable=cloudpinyin,wayland,waylandim,notificationitem,notifications,kimpanel
  await fcitx5 bash -c 'xprop -root XIM_SERVERS | grep fcitx'
}

# Types pinyin into the focused field, and takes the first candidate.
type_pinyin() {
  await pinyin bash -c 'fcitx5-remote -n | grep pinyin'
  xdotool sleep 2 type --delay 200 "$1"
  xdotool sleep 1 key space sleep 1
}

# usage: click X Y
click() { xdotool mousemove "$1" "$2" sleep 0.2 mousedown 1 sleep 0.1 mouseup 1; }

# Whether two pictures are within 3/255 of each other on 99.95% of their pixels.
# usage: alike A.png B.png
alike() {
  [ "$(identify -format %wx%h "$1")" = "$(identify -format %wx%h "$2")" ] &&
    [ "$(convert \( "$1" -background '#406080' -flatten \) \( "$2" -background '#406080' -flatten \) -alpha off \
      -compose difference -composite -separate -evaluate-sequence max -threshold 1.3% \
      -format '%[fx:mean <= 0.0005]' info:)" = 1 ]
}

# Whether the screen's corner shows a picture.
# usage: screen_shows PICTURE.png
screen_shows() {
  import -window root -crop "$(identify -format %wx%h "$1")+0+0" +repage "$work/screen.png"
  alike "$work/screen.png" "$1"
}

# Whether a pixel of the screen has this colour.
# usage: pixel_is X Y RRGGBB
pixel_is() { import -window root -crop "1x1+$1+$2" -depth 8 txt:- | grep -qi "#$3"; }

# The features of `cargo test --workspace`, so that nothing is compiled twice.
read -ra cargo_flags <<<"${MAODIAN_CARGO_FLAGS:---workspace} --lib --bins --tests"

# Builds the programs, and sets $maodian.
build_maodian() {
  cargo build --locked --quiet "${cargo_flags[@]}"
  # shellcheck disable=SC2034
  maodian=$target/debug/maodian
}
