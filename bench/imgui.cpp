// The cases in Dear ImGui, written as one would for speed: straight into draw lists, and culled by hand.
#include <deque>
#include <map>

#include "imgui.h"
#include "scene.h"

namespace {

const ImTextureID SHEET = 77;

template <class Contents>
void run_frame(Contents contents) {
  ImGui::NewFrame();
  contents();
  ImGui::Render();
  for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
    if (texture->Status == ImTextureStatus_WantCreate || texture->Status == ImTextureStatus_WantUpdates) {
      texture->SetTexID(1);
      texture->SetStatus(ImTextureStatus_OK);
    } else if (texture->Status == ImTextureStatus_WantDestroy) {
      texture->SetTexID(0);
      texture->SetStatus(ImTextureStatus_Destroyed);
    }
  }
}

void begin_window(ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("window", nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoBackground);
}

void nine_slice(ImDrawList* list, ImVec2 start, ImVec2 end, ImU32 color) {
  const float xs[] = {start.x, start.x + 6, end.x - 6, end.x}, ys[] = {start.y, start.y + 6, end.y - 6, end.y};
  const float uv[] = {0, 6 / 256.f, 34 / 256.f, 40 / 256.f};
  list->PrimReserve(54, 36);
  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 3; x++)
      list->PrimRectUV({xs[x], ys[y]}, {xs[x + 1], ys[y + 1]}, {uv[x], uv[y]}, {uv[x + 1], uv[y + 1]}, color);
}

// `corner` is 0 for the icon's top left and 1 for its bottom right.
ImVec2 icon_uv(int index, int corner) { return {(index % 8 + corner) / 8.f, (2 + index % 32 / 8 + corner) / 8.f}; }

void draw_bag(ImVec2 corner, ImVec2 size, const std::vector<std::string>& counts) {
  begin_window(corner, size, ImGuiWindowFlags_NoScrollbar);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 cell{size.x / COLUMNS, size.y / ROWS};
  auto start_of = [&](int slot) { return ImVec2{corner.x + slot % COLUMNS * cell.x, corner.y + slot / COLUMNS * cell.y}; };
  // Slots don't overlap, so all images can go before all text, in two draws.
  list->PushTexture(SHEET);
  nine_slice(list, corner, {corner.x + size.x, corner.y + size.y}, IM_COL32_WHITE);
  for (int slot = 0; slot < SLOTS; slot++) {
    const ImVec2 at = start_of(slot);
    ImGui::SetCursorScreenPos(at);
    ImGui::PushID(slot);
    ImGui::InvisibleButton("slot", cell);
    ImGui::PopID();
    nine_slice(list, at, {at.x + cell.x, at.y + cell.y}, ImGui::IsItemHovered() ? 0xff88ffff : IM_COL32_WHITE);
    list->AddImage(SHEET, {at.x + 4, at.y + 4}, {at.x + 36, at.y + 36}, icon_uv(slot, 0), icon_uv(slot, 1));
  }
  list->PopTexture();
  for (int slot = 0; slot < SLOTS; slot++) {
    const ImVec2 at = start_of(slot), text = ImGui::CalcTextSize(counts[slot].c_str());
    list->AddText({at.x + cell.x - 3 - text.x, at.y + cell.y - 2 - text.y}, IM_COL32_WHITE, counts[slot].c_str());
  }
  ImGui::End();
}

double bag(const std::string& name) {
  const bool hovers = name == "hover", counts_up = name == "text10", moves = name == "move", resizes = name == "resize";
  std::vector<int> counts;
  std::vector<std::string> texts;
  for (int slot = 0; slot < SLOTS; slot++) texts.push_back(std::to_string(counts.emplace_back(first_count(slot))));
  return mean_micros([&](int frame) {
    ImVec2 corner{moves ? 20.f + triangle(frame) : 20.f, 20}, size{1600, 1000};
    if (hovers) {
      const int slot = hovered_slot(frame);
      ImGui::GetIO().AddMousePosEvent(40 + slot % COLUMNS * 40, 40 + slot / COLUMNS * 40);
    }
    for (int nth = 0; counts_up && nth < 10; nth++) {
      const int slot = changed_slot(frame, nth);
      texts[slot] = std::to_string(counts[slot] = counts[slot] % 999 + 1);
    }
    if (resizes) {
      corner = {0, 0};
      size = ImGui::GetIO().DisplaySize = {1920.f - triangle(frame), 1080.f - triangle(frame)};
    }
    run_frame([&] { draw_bag(corner, size, texts); });
  });
}

double plates() {
  const auto names = lines("names");
  std::vector<float> bars(PLATES, 1);
  return mean_micros([&](int frame) {
    for (int nth = 0; nth < 50; nth++) bars[hurt_plate(frame, nth)] = health(hurt_plate(frame, nth), frame);
    run_frame([&] {
      ImDrawList* list = ImGui::GetBackgroundDrawList();
      for (int plate = 0; plate < PLATES; plate++) {
        const float x = plate_x(plate, frame), y = plate_y(plate, frame);
        const char* name = names[plate].c_str();
        list->AddImage(SHEET, {x, y}, {x + 100, y + 30}, {.25, 0}, {.375, .125});
        list->AddImage(SHEET, {x + 2, y + 20}, {x + 2 + 96 * bars[plate], y + 28}, {.5, 0}, {.625, .03});
        list->AddText({x + 50 - ImGui::CalcTextSize(name).x / 2, y}, IM_COL32_WHITE, name);
      }
    });
  });
}

// A bar that is cut, and not squeezed, to `share` of its width.
void bar(ImDrawList* list, ImVec2 corner, ImVec2 size, float share) {
  list->AddImage(SHEET, corner, {corner.x + size.x * share, corner.y + size.y}, {.5, 0}, {.5f + .125f * share, .03});
}

double raid() {
  const auto names = lines("names");
  auto corner_of = [](int unit) { return ImVec2(16 + unit % RAID_COLUMNS * 116, 16 + unit / RAID_COLUMNS * 64); };
  return mean_micros([&](int frame) {
    run_frame([&] {
      ImDrawList* list = ImGui::GetBackgroundDrawList();
      list->PushTexture(SHEET);
      for (int unit = 0; unit < RAID_UNITS; unit++) {
        const ImVec2 at = corner_of(unit);
        nine_slice(list, at, {at.x + 112, at.y + 60}, IM_COL32_WHITE);
        bar(list, {at.x + 2, at.y + 2}, {108, 40}, float(raid_health(unit, frame)) / MOST_HEALTH);
        bar(list, {at.x + 2, at.y + 46}, {108, 8}, raid_mana(unit, frame) / 100.f);
      }
      list->PopTexture();
      for (int unit = 0; unit < RAID_UNITS; unit++) {
        const ImVec2 at = corner_of(unit);
        char health[24];
        const int length = std::snprintf(health, sizeof health, "%d/%d", raid_health(unit, frame), MOST_HEALTH);
        list->AddText({at.x + 6, at.y + 2}, IM_COL32_WHITE, names[unit].c_str());
        list->AddText({at.x + 6, at.y + 22}, IM_COL32_WHITE, health, health + length);
      }
    });
  });
}

struct Message {
  std::string text;
  ImU32 color = 0;
  float height = 0;
};

void draw_log(std::deque<Message>& log) {
  begin_window({0, 0}, {600, 400}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::PushTextWrapPos(0);
  const float width = ImGui::GetContentRegionAvail().x, top = ImGui::GetScrollY();
  float y = ImGui::GetCursorPosY();
  for (Message& message : log) {
    if (message.height == 0) message.height = ImGui::CalcTextSize(message.text.c_str(), nullptr, false, width).y;
    if (y + message.height > top && y < top + 400) {
      ImGui::SetCursorPosY(y);
      ImGui::PushStyleColor(ImGuiCol_Text, message.color);
      ImGui::TextUnformatted(message.text.data(), message.text.data() + message.text.size());
      ImGui::PopStyleColor();
    }
    y += message.height;
  }
  ImGui::SetCursorPosY(y);
  ImGui::Dummy({1, 0});
  ImGui::SetScrollHereY(1);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleVar();
  ImGui::End();
}

double chat() {
  const auto texts = lines("chat");
  std::deque<Message> log;
  auto append = [&](size_t number) { log.push_back({texts[number % texts.size()], CHAT_COLORS[number % 4] | 0xff000000}); };
  for (int number = 0; number < CHAT_LINES; number++) append(number);
  return mean_micros([&](int frame) {
    append(CHAT_LINES - 1 + frame);
    log.pop_front();
    run_frame([&] { draw_log(log); });
  });
}

// An immediate-mode game keeps no widget for a number: all about it follows from its age.
double damage() {
  constexpr int HITS_A_FRAME = 4, FRAMES_SHOWN = 60;
  return mean_micros([](int frame) {
    run_frame([&] {
      ImDrawList* list = ImGui::GetBackgroundDrawList();
      for (int born = std::max(1, frame + 1 - FRAMES_SHOWN); born <= frame; born++) {
        const float age = float(frame - born) / FRAMES_SHOWN;
        const ImU32 color = IM_COL32(255, 255, 255, int(255 * (1 - age)));
        for (int hit = born * HITS_A_FRAME; hit < (born + 1) * HITS_A_FRAME; hit++) {
          char digits[12];
          std::snprintf(digits, sizeof digits, "%d", hit_amount(hit));
          list->AddText({float(hit_x(hit)), hit_y(hit) - 70 * age}, color, digits);
        }
      }
    });
  });
}

double list() {
  const auto items = lines("items");
  return mean_micros([&](int frame) {
    run_frame([&] {
      ImGui::SetNextWindowScroll({0, frame * 7.f});
      begin_window({0, 0}, {600, 800}, 0);
      ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {4, 0});
      ImGuiListClipper clipper;
      for (clipper.Begin(ITEMS, 32); clipper.Step();)
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; row++) {
          ImGui::Image(SHEET, {32, 32}, icon_uv(row, 0), icon_uv(row, 1));
          ImGui::SameLine();
          ImGui::TextUnformatted(items[row].c_str());
          ImGui::SameLine(300);
          ImGui::Text("%d", row);
        }
      ImGui::PopStyleVar();
      ImGui::End();
    });
  });
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 2;
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {1920, 1080};
  io.DeltaTime = 1 / 60.f;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
  // ImGui's size is a line's height: 16 gives the others' em of 14 px.
  io.Fonts->AddFontFromFileTTF(FONT, 16);
  run_frame([] {});

  const std::string name = arguments[1];
  const std::map<std::string, double (*)()> scenes{
      {"chat", chat},
      {"damage", damage},
      {"list", list},
      {"plates", plates},
      {"raid", raid},
  };
  const double micros = scenes.count(name) ? scenes.at(name)() : bag(name);
  int draws = 0;
  for (const ImDrawList* each : ImGui::GetDrawData()->CmdLists)
    draws += std::count_if(each->CmdBuffer.begin(), each->CmdBuffer.end(), [](const auto& draw) { return draw.ElemCount > 0; });
  std::printf("mean=%.2f draws=%d\n", micros, draws);
}
