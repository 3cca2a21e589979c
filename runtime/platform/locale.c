#include "platform/locale.h"

#include <SDL.h>

#include "base/memory.h"

char *locale_preferred(void) {
  char list[256] = "";
  SDL_Locale *locales = SDL_GetPreferredLocales();
  for (const SDL_Locale *locale = locales; locale && locale->language; locale++) {
    SDL_strlcat(list, locale->language, sizeof list);
    if (locale->country) {
      SDL_strlcat(list, "-", sizeof list);
      SDL_strlcat(list, locale->country, sizeof list);
    }
    SDL_strlcat(list, " ", sizeof list);
  }
  SDL_free(locales);
  return memory_copy(list, SDL_strlen(list));
}
