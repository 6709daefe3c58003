/* The installed fonts of Windows. None are listed. */
#include <brio/font_file.h>

brio_installed_fonts brio_system_fonts(void) {
    return (brio_installed_fonts){0};
}
