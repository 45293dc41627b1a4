/* Stands in for user32.dll and kernel32.dll. The file named by TICKS holds the clock's tick and the last input's. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { uint32_t size, tick; } LastInputInfo;

static int read_ticks(uint32_t *now, uint32_t *input) {
  FILE *file = fopen(getenv("TICKS"), "r");
  int count = fscanf(file, "%u %u", now, input);
  fclose(file);
  return count == 2;
}

int GetLastInputInfo(LastInputInfo *info) {
  uint32_t now;
  return info->size == sizeof *info && read_ticks(&now, &info->tick);
}

uint32_t GetTickCount(void) {
  uint32_t now = 0, input;
  read_ticks(&now, &input);
  return now;
}
