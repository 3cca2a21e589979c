# Says which libraries are too old, all in one run, before the compiler or a script trips over them.
function(retrace_too_old what)
  message(SEND_ERROR "${what}. Debian 12 and Ubuntu 24.04 are the oldest whose libraries will do.")
endfunction()

# retrace_require_packages(NAME[>=VERSION]...)
function(retrace_require_packages)
  foreach(package IN LISTS ARGN)
    if(package MATCHES "^(.+)>=(.+)$")
      set(name "${CMAKE_MATCH_1}")
      set(oldest "${CMAKE_MATCH_2}")
      execute_process(COMMAND "${PKG_CONFIG_EXECUTABLE}" --modversion "${name}"
        OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
      if(found AND found VERSION_LESS oldest)
        retrace_too_old("${name} ${found} is too old: Retrace needs ${oldest} or later")
      endif()
    endif()
  endforeach()
endfunction()

# LuaJIT called itself 2.1.0-beta3 from 2017 to 2023, so its age is told by its copyright line.
function(retrace_require_luajit)
  find_file(header luajit.h HINTS ${ARGN} NO_CACHE REQUIRED)
  file(STRINGS "${header}" line REGEX "define LUAJIT_COPYRIGHT")
  if(line MATCHES "2005-([0-9]+)" AND CMAKE_MATCH_1 LESS 2022)
    retrace_too_old("LuaJIT from ${CMAKE_MATCH_1} is too old: Retrace needs one from 2022 or later")
  endif()
endfunction()
