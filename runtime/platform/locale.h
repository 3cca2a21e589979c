// What the player has told their system about languages.
#pragma once

// The languages that they prefer, best first, as in "pt-BR en". The caller frees it.
char *locale_preferred(void);
