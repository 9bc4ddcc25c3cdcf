/* The little game that the SDL and Direct3D examples host. It is C and C++ alike. */
#ifndef GAME_H
#define GAME_H

#include <maodian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Game {
    MaodianUi ui;
    double health;
} Game;

static void check(MaodianStatus status)
{
    if (status < 0) {
        fprintf(stderr, "%s\n", maodian_last_error());
        exit(1);
    }
}

/* Scripts call this as host.heal(amount). */
static MaodianStatus heal(void *user, MaodianUi ui, const MaodianValue *arguments, size_t count)
{
    Game *game = (Game *)user;
    if (count != 1) {
        return maodian_fail("heal takes an amount");
    }
    double health = game->health + maodian_to_number(arguments[0], 0);
    game->health = health < 100 ? health : 100;
    printf("health %g\n", game->health);
    return maodian_return(ui, maodian_number(game->health));
}

static void game_start(Game *game, const char *project)
{
    game->health = 40;
    check(maodian_create_ui(&game->ui));
    check(maodian_register_function(game->ui, "heal", heal, game, NULL));
    check(maodian_open_path(game->ui, project));
}

static void game_update(Game *game, double seconds)
{
    const char *name;
    MaodianValue value;
    while (maodian_next_message(game->ui, &name, &value) == MAODIAN_YES) {
        if (strcmp(name, "say") == 0 && value.kind == MAODIAN_TEXT) {
            printf("said %s\n", value.as.text);
            check(maodian_post(game->ui, "heard", value));
        }
    }
    check(maodian_set_data(game->ui, "player.health", maodian_int((int64_t)game->health)));
    check(maodian_update(game->ui, seconds));
    fflush(stdout);
}

#endif
