// The scenes' numbers and the timing, as crates/maodian-bench has them.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

constexpr const char* FONT = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
constexpr int SLOTS = 1000, COLUMNS = 40, ROWS = 25, PLATES = 500, CHAT_LINES = 1000, ITEMS = 100000;
constexpr unsigned CHAT_COLORS[] = {0xffffff, 0xffc040, 0x60ff60, 0x80a0ff};

inline int triangle(int frame) { return 200 - std::abs(frame % 400 - 200); }
inline int first_count(int slot) { return slot * 41 % 999 + 1; }
inline int hovered_slot(int frame) { return frame * 37 % SLOTS; }
inline int changed_slot(int frame, int nth) { return (frame * 10 + nth) * 97 % SLOTS; }
inline int hit_amount(int hit) { return 100 + int(hit * 7919LL % 99900); }
inline int hit_x(int hit) { return hit * 131 % 1800; }
inline int hit_y(int hit) { return 100 + hit * 71 % 900; }
inline int plate_x(int plate, int frame) { return plate * 131 % 1600 + triangle(frame + plate); }
inline int plate_y(int plate, int frame) { return plate * 71 % 840 + triangle(frame + plate * 3); }
inline int hurt_plate(int frame, int nth) { return (frame * 50 + nth) % PLATES; }
inline float health(int plate, int frame) { return (10 + (plate * 7 + frame * 13) % 90) / 100.f; }

constexpr int RAID_UNITS = 40, RAID_COLUMNS = 5, MOST_HEALTH = 99000;
inline int raid_health(int unit, int frame) { return 1000 + (unit * 7919 + frame * 613) % 98000; }
inline int raid_mana(int unit, int frame) { return (unit * 7 + frame * 3) % 100; }

inline std::vector<std::string> lines(const std::string& kind) {
  const char* folder = std::getenv("BENCH_DATA");
  std::ifstream file(std::string(folder ? folder : ".") + "/" + kind + ".txt");
  std::vector<std::string> all;
  for (std::string line; std::getline(file, line);) all.push_back(line);
  return all;
}

inline double thread_micros() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

// The mean of up to 1,000 frames or 2 s, after 60 frames of warm-up.
template <class Frame>
double mean_micros(Frame frame) {
  int number = 1, timed = 0;
  while (number <= 60) frame(number++);
  double total = 0;
  for (; timed < 1000 && (timed < 30 || total < 2e6); timed++) {
    double start = thread_micros();
    frame(number++);
    total += thread_micros() - start;
  }
  return total / timed;
}
