/* draw_cells, for a back end that has defined draw_line. Its constants are set up only once. */
static inline void draw_cells(const Lines *given, Odds odds) {
    const Lines lines = *given;
    for (size_t line = 0; line < lines.lines; line++)
        draw_line(lines.state + line * lines.step, odds, lines.cells + line * lines.stride, lines.count);
}
