// The cases in MyGUI.
#include <deque>

#include "mygui_platform.h"
#include "scene.h"

using namespace MyGUI;

namespace {

template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

std::string document(const char* type, const char* version, const std::string& body) {
  std::string xml = text("<?xml version='1.0' encoding='UTF-8'?>\n<MyGUI type='", type, "' version='", version, "'>", body, "</MyGUI>");
  // Its parser takes only double quotes.
  std::replace(xml.begin(), xml.end(), '\'', '"');
  return xml;
}

std::string skin(const char* name, const char* attributes, const std::string& body) {
  return text("<Resource type='ResourceSkin' name='", name, "' ", attributes, ">", body, "</Resource>");
}

std::string resources() {
  // It rasterises a fixed list of characters when the font loads, which is not timed.
  std::string codes = "<Code range='32 126'/>", nine;
  for (const auto& code : lines("codes")) codes += text("<Code range='", code, " ", code, "'/>");
  const int cuts[] = {0, 6, 34, 40};
  const char *across[] = {"Left", "HStretch", "Right"}, *down[] = {"Top", "VStretch", "Bottom"};
  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 3; x++) {
      const std::string rest = text(" ", cuts[y], " ", cuts[x + 1] - cuts[x], " ", cuts[y + 1] - cuts[y]);
      nine += text("<BasisSkin type='SubSkin' offset='", cuts[x], rest, "' align='", across[x], " ", down[y], "'>",
                   "<State name='normal' offset='", cuts[x], rest, "'/>",
                   "<State name='highlighted' offset='", cuts[x] + 200, rest, "'/></BasisSkin>");
    }
  const char *small = "size='16 16'", *font = "<Property key='FontName' value='Font'/>", *whole = "offset='0 0 16 16' align='Stretch'";
  return document("Resource", "1.1", text(
      "<Resource type='ResourceTrueTypeFont' name='Font'><Property key='Source' value='font'/>",
      "<Property key='Size' value='14'/><Property key='Resolution' value='72'/><Codes>", codes, "</Codes></Resource>",
      skin("Nine", "size='40 40' texture='sheet'", nine),
      skin("Empty", small, ""),
      skin("Box", small, text("<Child type='Widget' skin='Empty' name='Client' ", whole, "/>")),
      skin("Icon", "size='16 16' texture='sheet'",
           "<BasisSkin type='MainSkin' offset='0 0 16 16'><State name='normal' offset='64 0 32 32'/></BasisSkin>"),
      skin("Text", small, text(font, "<Property key='NeedMouse' value='false'/><BasisSkin type='SimpleText' ", whole, "/>")),
      skin("Wrap", small, text(font, "<BasisSkin type='EditText' ", whole, "/>"))));
}

std::string bag_layout(bool fills_screen) {
  std::string xml = text("<Widget type='Widget' skin='Nine' layer='Main' ",
                         fills_screen ? "position='0 0 1920 1080' align='Stretch'>" : "position='20 20 1600 1000'>");
  for (int slot = 0; slot < SLOTS; slot++)
    xml += text("<Widget type='Button' skin='Nine' position='", slot % COLUMNS * 40, " ", slot / COLUMNS * 40, " 40 40'>",
                "<Widget type='ImageBox' skin='Icon' position='4 4 32 32'><Property key='ImageTexture' value='sheet'/>",
                "<Property key='ImageCoord' value='", slot % 8 * 32, " ", 64 + slot % 32 / 8 * 32, " 32 32'/>",
                "<Property key='NeedMouse' value='false'/></Widget>",
                "<Widget type='TextBox' skin='Text' position='3 22 34 16' align='Right Bottom'>",
                "<Property key='TextAlign' value='Right Bottom'/><Property key='Caption' value='", first_count(slot), "'/>",
                "</Widget></Widget>\n");
  return document("Layout", "3.2.0", xml + "</Widget>");
}

double bag(const std::string& name, Renderer& renderer, Files& files) {
  const bool hovers = name == "hover", counts_up = name == "text10", moves = name == "move", resizes = name == "resize";
  files.contents["bag"] = bag_layout(resizes);
  const double start = thread_micros();
  Widget* window = LayoutManager::getInstance().loadLayout("bag").at(0);
  renderer.run_frame();
  if (name == "load") return thread_micros() - start;

  std::vector<int> counts;
  std::vector<Widget*> slots;
  for (int slot = 0; slot < SLOTS; slot++) {
    counts.push_back(first_count(slot));
    slots.push_back(window->getChildAt(slot));
  }
  return mean_micros([&](int frame) {
    if (hovers) {
      const int slot = hovered_slot(frame);
      InputManager::getInstance().injectMouseMove(40 + slot % COLUMNS * 40, 40 + slot / COLUMNS * 40, 0);
    }
    for (int nth = 0; counts_up && nth < 10; nth++) {
      const int slot = changed_slot(frame, nth);
      counts[slot] = counts[slot] % 999 + 1;
      static_cast<TextBox*>(slots[slot]->getChildAt(1))->setCaption(std::to_string(counts[slot]));
    }
    if (moves) window->setPosition(20 + triangle(frame), 20);
    if (resizes) {
      renderer.setViewSize(1920 - triangle(frame), 1080 - triangle(frame));
      // It has no lasting anchors in fractions.
      for (int slot = 0; slot < SLOTS; slot++) slots[slot]->setRealCoord(slot % COLUMNS * .025f, slot / COLUMNS * .04f, .025f, .04f);
    }
    renderer.run_frame();
  });
}

double plates(Gui& gui, Renderer& renderer) {
  const auto names = lines("names");
  std::vector<Widget*> roots, bars;
  for (int plate = 0; plate < PLATES; plate++) {
    // Only root widgets overlap in the right order.
    Widget* root = roots.emplace_back(gui.createWidget<Widget>("Icon", {0, 0, 100, 30}, Align::Default, "Main"));
    bars.push_back(root->createWidget<Widget>("Icon", {2, 20, 96, 8}, Align::Default));
    auto* label = root->createWidget<TextBox>("Text", {0, 0, 100, 20}, Align::Default);
    label->setTextAlign(Align::Center);
    label->setCaption(names[plate]);
  }
  return mean_micros([&](int frame) {
    for (int plate = 0; plate < PLATES; plate++) roots[plate]->setPosition(plate_x(plate, frame), plate_y(plate, frame));
    for (int nth = 0; nth < 50; nth++) bars[hurt_plate(frame, nth)]->setSize(96 * health(hurt_plate(frame, nth), frame), 8);
    renderer.run_frame();
  });
}

double chat(Gui& gui, Renderer& renderer) {
  const auto texts = lines("chat");
  auto* view = gui.createWidget<Widget>("Empty", {0, 0, 600, 400}, Align::Default, "Main");
  auto* canvas = view->createWidget<Widget>("Empty", {0, 0, 588, 1 << 22}, Align::Default);
  std::deque<TextBox*> log;
  int bottom = 0;
  auto append = [&](size_t number) {
    auto* message = log.emplace_back(canvas->createWidget<TextBox>("Wrap", {0, bottom, 588, 16}, Align::Default));
    const unsigned color = CHAT_COLORS[number % 4];
    message->getSubWidgetText()->setWordWrap(true);
    message->setTextColour(Colour((color >> 16) / 255.f, (color >> 8 & 255) / 255.f, (color & 255) / 255.f));
    message->setCaption(texts[number % texts.size()]);
    message->setSize(588, message->getTextSize().height);
    bottom += message->getHeight();
  };
  for (int number = 0; number < CHAT_LINES; number++) append(number);
  return mean_micros([&](int frame) {
    append(CHAT_LINES - 1 + frame);
    gui.destroyWidget(log.front());
    log.pop_front();
    canvas->setPosition(0, 400 - bottom);
    renderer.run_frame();
  });
}

std::vector<UString> items;

void create_row(ItemBox*, Widget* row) {
  row->createWidget<ImageBox>("Icon", {0, 0, 32, 32}, Align::Default)->setImageInfo("sheet", {0, 64, 256, 128}, {32, 32});
  for (int x : {36, 300}) row->createWidget<TextBox>("Text", {x, 0, 260, 32}, Align::Default);
}

void size_row(ItemBox*, IntCoord& place, bool) { place = {0, 0, 580, 32}; }

void fill_row(ItemBox*, Widget* row, const IBDrawItemInfo& item) {
  static_cast<ImageBox*>(row->getChildAt(0))->setImageIndex(item.index % 32);
  static_cast<TextBox*>(row->getChildAt(1))->setCaption(items[item.index]);
  static_cast<TextBox*>(row->getChildAt(2))->setCaption(std::to_string(item.index));
}

double list(Gui& gui, Renderer& renderer) {
  const auto texts = lines("items");
  items.assign(texts.begin(), texts.end());
  auto* box = gui.createWidget<ItemBox>("Box", {0, 0, 600, 800}, Align::Default, "Main");
  box->requestCreateWidgetItem = newDelegate(create_row);
  box->requestCoordItem = newDelegate(size_row);
  box->requestDrawItem = newDelegate(fill_row);
  box->setSize(600, 800);
  for (int row = 1; row <= ITEMS; row++) box->insertItemAt(ITEM_NONE, Any::Null, row == ITEMS);
  return mean_micros([&](int frame) {
    box->setViewOffset({0, frame * 7});
    renderer.run_frame();
  });
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 2;
  LogManager log;
  log.setSTDOutputEnabled(false);
  log.createDefaultSource("/dev/null");
  Files files;
  Renderer renderer;
  renderer.setViewSize(1920, 1080);
  files.contents = {
      {"font", text(std::ifstream(FONT, std::ios::binary).rdbuf())},
      {"sheet", ""},
      {"skins", resources()},
      {"layers", document("Layer", "1.2", "<Layer type='OverlappedLayer' name='Main'><Property key='Pick' value='true'/></Layer>")},
  };
  Gui gui;
  gui.initialise("");
  for (const char* file : {"skins", "layers"}) ResourceManager::getInstance().load(file);
  renderer.run_frame();

  const std::string name = arguments[1];
  const double micros = name == "plates" ? plates(gui, renderer)
                        : name == "chat" ? chat(gui, renderer)
                        : name == "list" ? list(gui, renderer)
                                         : bag(name, renderer, files);
  std::printf("mean=%.2f draws=%d\n", micros, renderer.draws);
  std::fflush(stdout);
  // Destroying the widgets one by one would take longer than the case.
  std::_Exit(0);
}
