# SDL 2 with a window, a renderer, sound and gamepads. On Linux it looks for X11, OpenGL, PulseAudio, ALSA, udev and D-Bus
# when it starts, and does without those that it does not find.
fetch(libsdl2)

set(folders . atomic audio audio/disk audio/dummy cpuinfo events file joystick locale misc render render/software stdlib
    thread timer video video/dummy)
set(unused "SDL_(HAPTIC|SENSOR|POWER)_[A-Z]*" "SDL_JOYSTICK_(HIDAPI|RAWINPUT|WGI|VIRTUAL)"
    "SDL_VIDEO_(VULKAN|OPENGL_ES2|OPENGL_EGL|RENDER_OGL_ES2|RENDER_D3D12)" HAVE_IMMINTRIN_H)
if(WINDOWS)
    set(config ${libsdl2}/include/SDL_config_windows.h)
    list(APPEND unused "SDL_VIDEO_(OPENGL|OPENGL_WGL|RENDER_OGL)" SDL_AUDIO_DRIVER_DSOUND HAVE_WINDOWS_GAMING_INPUT_H)
    foreach(part IN ITEMS core filesystem joystick loadso locale misc thread timer video)
        list(APPEND folders ${part}/windows)
    endforeach()
    list(APPEND folders audio/wasapi audio/winmm libm render/direct3d render/direct3d11)
    set(more SOURCES src/thread/generic/SDL_syscond.c NEEDS advapi32 gdi32 imm32 ole32 oleaut32 setupapi shell32 user32
        uuid version winmm)
    set(settings "HAVE_LIBC 1" SDL_MAIN_HANDLED)
else()
    set(config /usr/include/${CMAKE_LIBRARY_ARCHITECTURE}/SDL2/_real_SDL_config.h) # from libsdl2-dev
    list(APPEND unused "SDL_VIDEO_DRIVER_(WAYLAND|KMSDRM|OFFSCREEN)" "SDL_AUDIO_DRIVER_(OSS|PIPEWIRE|SNDIO)"
        "HAVE_(LIBSAMPLERATE|LIBDECOR)_H")
    list(APPEND folders audio/alsa audio/pulseaudio core/linux core/unix filesystem/unix joystick/linux joystick/steam
        loadso/dlopen locale/unix misc/unix render/opengl thread/pthread timer/unix video/x11)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(DESKTOP REQUIRED dbus-1 ibus-1.0)
    set(more INCLUDE ${DESKTOP_INCLUDE_DIRS})
    set(settings [[SDL_AUDIO_DRIVER_ALSA_DYNAMIC "libasound.so.2"]] [[SDL_VIDEO_DRIVER_X11_DYNAMIC "libX11.so.6"]]
        [[SDL_AUDIO_DRIVER_PULSEAUDIO_DYNAMIC "libpulse-simple.so.0"]])
    set(parts XEXT XCURSOR XINPUT2 XFIXES XRANDR XSS)
    set(files Xext.so.6 Xcursor.so.1 Xi.so.6 Xfixes.so.3 Xrandr.so.2 Xss.so.1)
    foreach(part file IN ZIP_LISTS parts files)
        list(APPEND settings "SDL_VIDEO_DRIVER_X11_DYNAMIC_${part} \"lib${file}\"")
    endforeach()
endif()

list(TRANSFORM folders REPLACE ".+" "src/\\0/*.c")
# SDL_dynapi_h_ leaves out the table through which another SDL can take this one's place.
library(libsdl2 NOTICE LICENSE.txt HEADERS include/*.h SOURCES ${folders} ${more} MODULES sdl2
    EXCEPT "(blit_(0|1|auto)|RLEaccel|yuv_sw|vulkan[a-z_]*|egl|opengles|gaming_input|rawinputjoystick)\\.c$"
    DEFINE SDL_dynapi_h_ SDL_LEAN_AND_MEAN SDL_VIDEO_RENDER_SW SDL_HAVE_BLIT_A SDL_HAVE_BLIT_N)
# Without a GPU, each frame goes through these.
foreach(file IN ITEMS blit_A blit_N blit_copy stretch)
    set_source_files_properties(${libsdl2}/src/video/SDL_${file}.c PROPERTIES COMPILE_OPTIONS -O2)
endforeach()

list(APPEND settings "SDL_HAPTIC_DISABLED 1" "SDL_SENSOR_DISABLED 1" "SDL_POWER_DISABLED 1" "SDL_HIDAPI_DISABLED 1")
list(TRANSFORM settings REPLACE ".+" "#define \\0\n")
without(${config} ${include}/SDL_config_trimmed.h ${unused})
file(WRITE ${include}/SDL_config.h "#pragma once\n" ${settings} "#include \"SDL_config_trimmed.h\"\n")
