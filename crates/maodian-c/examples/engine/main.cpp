// An engine that stays in charge: a split screen of two UIs on shared resources, with the engine's own worker thread,
// textures, particles and widget type. It needs no window, and saves its last frame.
//
// usage: example-engine UI_FOLDER PICTURE.ppm
#include <fstream>

#include "radar.h"
#include "sparks.h"
#include "streamer.h"

const uint32_t WIDTH = 424, HEIGHT = 360;

struct Player {
    const char *name;
    int health, level, bearing, enemies;
    std::vector<const char *> bag;
};

// One player's half of the screen.
class Screen {
public:
    Screen(const char *project, Worker &worker, const Screen *sharing_with) : streamer(ui, renderer, worker)
    {
        if (sharing_with) check(maodian_share_resources(ui, sharing_with->ui));
        auto spawn = [](void *worker, MaodianJob *job) {
            static_cast<Worker *>(worker)->add([job] { check(maodian_run_job(job)); });
        };
        check(maodian_set_job_system(ui, spawn, &worker, nullptr));
        radar::register_type(ui);
        check(maodian_resize(ui, WIDTH, HEIGHT));
        check(maodian_open_path(ui, project));
    }

    ~Screen()
    {
        check(maodian_destroy_ui(ui));
        check(maodian_destroy_renderer(renderer, false));
    }

    void update(const Player &player, double seconds)
    {
        // The whole state is sent in every frame. What is unchanged is only compared.
        bag.clear();
        for (const char *gem : player.bag) bag.push_back(maodian_text(gem));
        const MaodianField fields[] = {
            {"name", maodian_text(player.name)},      {"health", maodian_int(player.health)},
            {"level", maodian_int(player.level)},     {"bearing", maodian_int(player.bearing)},
            {"enemies", maodian_int(player.enemies)}, {"bag", maodian_list(bag.data(), bag.size())},
        };
        check(maodian_set_data(ui, "player", maodian_map(fields, std::size(fields))));
        streamer.deliver();
        check(maodian_update(ui, seconds));
    }

    bool is_loading() const
    {
        return streamer.is_loading() || maodian_loading_progress(ui, nullptr, nullptr) == MAODIAN_YES;
    }

    MaodianPicture draw(double time)
    {
        auto at_host_draw = [](void *time, const MaodianHostDraw *place) {
            draw_sparks(*place, WIDTH, *static_cast<double *>(time));
        };
        check(maodian_render_with(ui, renderer, at_host_draw, &time));
        MaodianPicture picture;
        check(maodian_software_picture(renderer, &picture));
        return picture;
    }

    size_t streamed_textures() const { return streamer.count(); }

private:
    static uint64_t create(MaodianStatus (*function)(uint64_t *))
    {
        uint64_t handle;
        check(function(&handle));
        return handle;
    }

    MaodianUi ui = create(maodian_create_ui);
    MaodianRenderer renderer = create(maodian_create_software_renderer);
    Streamer streamer;
    std::vector<MaodianValue> bag;
};

static bool save_side_by_side(const char *path, MaodianPicture left, MaodianPicture right)
{
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << 2 * WIDTH << ' ' << HEIGHT << " 255\n";
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (const MaodianPicture &half : {left, right}) {
            for (uint32_t x = 0; x < WIDTH; x++) {
                file.write(reinterpret_cast<const char *>(half.pixels) + (y * WIDTH + x) * 4, 3);
            }
        }
    }
    return bool(file.flush());
}

int main(int count, char **arguments)
{
    if (count != 3) {
        std::fputs("usage: example-engine UI_FOLDER PICTURE.ppm\n", stderr);
        return 2;
    }
    const Player ada{"Ada", 82, 12, 40, 3, {"e5534f", "43b977", "5286f2", "eeb040"}};
    const Player lin{"Lin", 35, 9, 250, 5, {"b57bee", "4fd1d9", "eeb040", "f28ab2", "eef1f6"}};

    Worker worker;
    Screen left(arguments[1], worker, nullptr);
    Screen right(arguments[1], worker, &left);

    // No frame waits for the worker. Each shows what has arrived so far.
    const double step = 1.0 / 60;
    do {
        left.update(ada, step);
        right.update(lin, step);
        std::this_thread::sleep_for(std::chrono::duration<double>(step));
    } while (left.is_loading() || right.is_loading());

    std::printf("streamed %zu textures\n", left.streamed_textures() + right.streamed_textures());
    return save_side_by_side(arguments[2], left.draw(0.3), right.draw(1.1)) ? 0 : 1;
}
