/* A game's whole state, of 40 units and 200 slots. hooks.c counts what sending it allocates, and bench/from_c.c times it. */
#ifndef STATE_H
#define STATE_H

#include <maodian.h>
#include <stdio.h>
#include <string.h>

enum { UNITS = 40, SLOTS = 200, UNIT_FIELDS = 6, SLOT_FIELDS = 4, UNIT_HEALTH = 1 };

typedef struct State {
    char names[UNITS][24], icons[SLOTS][24];
    MaodianField unit_fields[UNITS][UNIT_FIELDS], slot_fields[SLOTS][SLOT_FIELDS], fields[2];
    MaodianValue units[UNITS], slots[SLOTS];
} State;

static MaodianValue make_state(State *state)
{
    for (int at = 0; at < UNITS; at++) {
        snprintf(state->names[at], sizeof state->names[at], "Raider %d", at);
        MaodianField fields[UNIT_FIELDS] = {
            {"name", maodian_text(state->names[at])}, {"health", maodian_int(9000 + at * 37)},
            {"max_health", maodian_int(12000)}, {"mana", maodian_number(at / 40.0)},
            {"role", maodian_text(at % 5 ? "damage" : "healer")}, {"is_dead", maodian_bool(false)},
        };
        state->units[at] = maodian_map(memcpy(state->unit_fields[at], fields, sizeof fields), UNIT_FIELDS);
    }
    for (int at = 0; at < SLOTS; at++) {
        snprintf(state->icons[at], sizeof state->icons[at], "icons/%d.png", at);
        MaodianField fields[SLOT_FIELDS] = {
            {"id", maodian_int(1000 + at)}, {"icon", maodian_text(state->icons[at])},
            {"count", maodian_int(at % 99)}, {"is_bound", maodian_bool(at % 3 == 0)},
        };
        state->slots[at] = maodian_map(memcpy(state->slot_fields[at], fields, sizeof fields), SLOT_FIELDS);
    }
    state->fields[0] = (MaodianField){"units", maodian_list(state->units, UNITS)};
    state->fields[1] = (MaodianField){"slots", maodian_list(state->slots, SLOTS)};
    return maodian_map(state->fields, 2);
}

#endif
