// A Gomocup engine for freestyle gomoku that judges openings by self-play: gomoku_judge NODES.
// It is an alpha-beta search over line shapes, and tries NODES positions for each move.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STRIDE = 32, CELLS = STRIDE * 40, WIN = 100000, REMEMBERED = 1 << 16 };
enum { BLACK, WHITE, EMPTY, WALL };
// What a stone makes in one line. A closed shape can grow at one end only.
enum { DEAD, CLOSED_ONE, ONE, CLOSED_TWO, TWO, CLOSED_THREE, THREE, FOUR, STRAIGHT_FOUR, FIVE };
// What a stone makes in all four lines.
enum { QUIET, TWO_THREES, FORCING, FOUR_THREE, UNSTOPPABLE, WINNING, THREATS };
static const int LINE_WORTH[] = {0, 0, 1, 3, 9, 11, 24, 22, 60, 100};
static const int STEPS[] = {1, STRIDE, STRIDE + 1, STRIDE - 1};

static uint8_t shapes[1 << 16][2], threat_of[1 << 16], board[CELLS];
static int16_t worth_of[1 << 16];
static uint16_t neighbours[CELLS][4];  // Two bits for each of the eight cells in a line.
static uint16_t lines[CELLS][2];       // Four bits for each line's shape, by colour.
static int size, stones, total[2], threats[2][THREATS], budget, nodes_left, chosen;
static uint64_t keys[CELLS][2], key;
static struct { uint64_t key; int point; } best_before[REMEMBERED];

static int point_at(int x, int y) { return (y + 5) * STRIDE + x + 5; }

// `own` and `open` are masks of nine cells, of which the middle one is its own.
static int shape(int own, int open) {
    static int8_t known[1 << 18];
    int8_t *memo = &known[own << 9 | open];
    if (*memo) return *memo - 1;
    int best = DEAD, fives = 0;
    for (int first = 0; first < 5; first++)
        if ((own >> first & 31) == 31) return FIVE;
    for (int cell = 1; cell < 512; cell *= 2) {
        if (!(open & cell)) continue;
        int grown = shape(own | cell, open & ~cell);
        fives += grown == FIVE;
        if (grown > best) best = grown;
    }
    int found = fives > 1 ? STRAIGHT_FOUR : fives ? FOUR : best > ONE ? best - 2 : DEAD;
    return (*memo = found + 1) - 1;
}

static void make_tables(void) {
    for (int code = 0; code < 1 << 16; code++) {
        for (int colour = 0; colour < 2; colour++) {
            int own = 16, open = 0;
            for (int place = 0; place < 8; place++) {
                int cell = code >> 2 * place & 3, bit = 1 << (place + (place > 3));
                own |= cell == colour ? bit : 0, open |= cell == EMPTY ? bit : 0;
            }
            shapes[code][colour] = shape(own, open);
        }
        int count[16] = {0}, sum = 0, squares = 0;
        for (int line = 0; line < 4; line++) {
            int each = code >> 4 * line & 15, worth = each <= FIVE ? LINE_WORTH[each] : 0;
            count[each]++, sum += worth, squares += worth * worth;
        }
        worth_of[code] = sum + (sum * sum - squares) / 20;  // Shapes that cross are worth more.
        threat_of[code] = count[FIVE] ? WINNING
            : count[STRAIGHT_FOUR] || count[FOUR] > 1 ? UNSTOPPABLE
            : count[FOUR] ? (count[THREE] ? FOUR_THREE : FORCING)
            : count[THREE] > 1 ? TWO_THREES : QUIET;
    }
    for (int point = 0; point < CELLS; point++)
        for (int colour = 0; colour < 2; colour++) keys[point][colour] = (uint64_t)rand() << 31 ^ rand();
}

static void count_point(int point, int sign) {
    for (int colour = 0; colour < 2; colour++) {
        total[colour] += sign * worth_of[lines[point][colour]];
        threats[colour][threat_of[lines[point][colour]]] += sign;
    }
}

static void set(int point, int content) {
    if (board[point] == EMPTY) count_point(point, -1);
    if ((board[point] = content) == EMPTY) count_point(point, 1);
    for (int line = 0; line < 4; line++)
        for (int place = 0; place < 8; place++) {
            int near = point - (place - 4 + (place > 3)) * STEPS[line];
            uint16_t *code = &neighbours[near][line];
            *code = (*code & ~(3 << 2 * place)) | content << 2 * place;
            if (board[near] == EMPTY) count_point(near, -1);
            for (int colour = 0; colour < 2; colour++)
                lines[near][colour] =
                    (lines[near][colour] & ~(15 << 4 * line)) | shapes[*code][colour] << 4 * line;
            if (board[near] == EMPTY) count_point(near, 1);
        }
}

static void play(int point) { key ^= keys[point][stones % 2], set(point, stones % 2), stones++; }
static void undo(int point) { stones--, set(point, EMPTY), key ^= keys[point][stones % 2]; }

static void clear(void) {
    memset(board, WALL, sizeof board), memset(neighbours, 255, sizeof neighbours);
    memset(lines, 0, sizeof lines), memset(total, 0, sizeof total), memset(threats, 0, sizeof threats);
    stones = key = 0;
    for (int n = 0; n < size * size; n++) set(point_at(n % size, n / size), EMPTY);
}

// The best `most` points for the mover that meet the opponent's threats, best first.
static int candidates(int *points, int most, int only_fours, int favourite) {
    int me = stones % 2, other = !me, count = 0, appeals[32];
    int must_block = threats[other][WINNING], must_defend = threats[other][UNSTOPPABLE];
    for (int y = 0; y < size; y++)
        for (int point = point_at(0, y); point < point_at(size, y); point++) {
            if (board[point] != EMPTY) continue;
            int mine = threat_of[lines[point][me]], theirs = threat_of[lines[point][other]];
            if (mine != WINNING && (must_block ? theirs != WINNING
                : mine < FORCING && (only_fours || (must_defend && theirs < FORCING)))) continue;
            int appeal = 3 * worth_of[lines[point][me]] + 2 * worth_of[lines[point][other]];
            appeal += mine == WINNING ? 2 * WIN : mine == UNSTOPPABLE ? WIN : point == favourite ? WIN / 2 : 0;
            appeal = 64 * appeal - abs(y - size / 2) - abs(point - point_at(size / 2, y));
            int place = count;
            for (; place && appeals[place - 1] < appeal; place--)
                points[place] = points[place - 1], appeals[place] = appeals[place - 1];
            points[place] = point, appeals[place] = appeal, count += count < most;
        }
    return count;
}

static int search(int depth, int low, int high, int height) {
    int me = stones % 2, other = !me, points[32], best = -WIN, is_forced = threats[other][WINNING];
    if (stones == size * size || nodes_left-- <= 0) return 0;
    if (threats[me][WINNING]) return WIN - stones;
    if (is_forced > 1) return stones + 1 - WIN;
    if (!is_forced && threats[me][UNSTOPPABLE]) return WIN - stones - 2;
    int is_attacked = threats[other][UNSTOPPABLE];
    int only_fours = depth <= 0 && !is_forced && (!is_attacked || depth < -2);
    if (only_fours) {
        if (!is_attacked && threats[me][TWO_THREES] && !threats[other][FORCING]) return WIN / 4;
        best = 3 * total[me] - 2 * total[other];
        if (best >= high || depth < -8 || !threats[me][FOUR_THREE]) return best;
    }
    int slot = key % REMEMBERED, favourite = best_before[slot].key == key ? best_before[slot].point : 0;
    int count = candidates(points, only_fours ? 2 : height ? 9 : 16, only_fours, favourite);
    for (int n = 0; n < count && best < high; n++) {
        int floor = best > low ? best : low, next = depth - !(is_forced || (is_attacked && depth > 0));
        play(points[n]);
        int value = n ? -search(next - 2 * (n > 2 && depth > 3), -floor - 1, -floor, height + 1) : WIN;
        if (value > floor) value = -search(next, -high, -floor, height + 1);
        undo(points[n]);
        if (nodes_left <= 0) break;
        if (value <= best) continue;
        best = value, best_before[slot].key = key, best_before[slot].point = points[n];
        if (!height && value > -WIN / 2) chosen = points[n];
    }
    return best;
}

static int choose(void) {
    int points[32], count = candidates(points, 2, 0, 0);
    chosen = points[0], nodes_left = budget;
    for (int depth = 2; count > 1 && depth < 40 && nodes_left > 0; depth += 2)
        if (abs(search(depth, -WIN, WIN, 0)) > WIN / 2) break;
    return chosen;
}

int main(int argc, char **argv) {
    char line[256];
    int x, y;
    budget = argc > 1 ? atoi(argv[1]) : 20000;
    make_tables();
    setvbuf(stdout, NULL, _IOLBF, 0);
    while (fgets(line, sizeof line, stdin) && strncmp(line, "END", 3)) {
        if (sscanf(line, "START %d", &size) == 1 || !strncmp(line, "RESTART", 7)) {
            clear();
            puts("OK");
            continue;
        }
        if (!strncmp(line, "BOARD", 5)) {
            clear();
            while (fgets(line, sizeof line, stdin) && sscanf(line, "%d,%d", &x, &y) == 2) play(point_at(x, y));
        } else if (sscanf(line, "TURN %d,%d", &x, &y) == 2) {
            play(point_at(x, y));
        } else if (strncmp(line, "BEGIN", 5)) {
            continue;
        }
        play(choose());
        printf("%d,%d\n", chosen % STRIDE - 5, chosen / STRIDE - 5);
    }
}
