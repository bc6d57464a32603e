#!/bin/sh
# A hundred whole periods of 400 Hz, so that any padding left in a file breaks its loop.
cd "$(dirname "$0")" || exit
encode() { ffmpeg -v error -y -f lavfi -i "aevalsrc=0.5*sin(2*PI*400*t):s=$1:d=0.25" -fflags +bitexact -c:a "$2" -b:a "${4:-128k}" "$3.$3"; }
encode 24000 pcm_s16le wav
encode 44100 libvorbis ogg
encode 48000 libopus opus
encode 44100 libmp3lame mp3
encode 44100 aac m4a 256k
