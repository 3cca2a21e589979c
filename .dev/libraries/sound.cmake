# Decoding and resampling.
foreach(bits 16 32 64)
  set(SIZE${bits} int${bits}_t)
  set(USIZE${bits} uint${bits}_t)
endforeach()
set(INCLUDE_INTTYPES_H 1)
set(INCLUDE_STDINT_H 1)
set(INCLUDE_SYS_TYPES_H 1)
set(INCLUDE_STDINT "#include <stdint.h>")
configure_file("${SOURCES}/libogg/include/ogg/config_types.h.in" "${generated}/ogg/config_types.h")
configure_file("${SOURCES}/speexdsp/include/speex/speexdsp_config_types.h.in"
  "${generated}/speex/speexdsp_config_types.h")
set(ogg_headers "${SOURCES}/libogg/include" "${generated}")

library(ogg libogg FILES src/*.c INCLUDE ${ogg_headers}
  HEADERS include/ogg/*.h "${generated}/ogg/*.h" INTO ogg)
describe(ogg libogg -logg "" "")

library(vorbis libvorbis FILES lib/*.c EXCEPT "/(barkmel|psytune|tone|vorbisenc)\\.c$"
  INCLUDE include lib ${ogg_headers} HEADERS include/vorbis/*.h INTO vorbis)
describe(vorbis libvorbis "-lvorbis -logg" "" "")
describe(vorbisfile libvorbis "-lvorbis -logg" "" "")

library(opus opus FILES src/*.c celt/*.c silk/*.c
  EXCEPT "(_demo|_compare|_encoder|/analysis|/mlp|/mlp_data|/enc_API)\\.c$"
  INCLUDE include celt silk silk/float DEFINE OPUS_BUILD VAR_ARRAYS HAVE_LRINTF OPUS_EXPORT=
  HEADERS include/*.h INTO opus)
describe(opus opus -lopus opus "")

library(opusfile opusfile FILES src/info.c src/internal.c src/opusfile.c src/stream.c
  INCLUDE include "${SOURCES}/opus/include" ${ogg_headers} DEFINE OP_HAVE_LRINTF
  HEADERS include/opusfile.h INTO opus)
describe(opusfile opusfile "-lopusfile -lopus -logg" opus "")

library(speexdsp speexdsp FILES libspeexdsp/resample.c INCLUDE include "${generated}/speex"
  DEFINE FLOATING_POINT USE_SSE USE_SSE2 EXPORT=
  HEADERS include/speex/*.h "${generated}/speex/*.h" INTO speex)
describe(speexdsp speexdsp -lspeexdsp "" "")
