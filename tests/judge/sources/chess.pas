{ A right program that uses the contest's files. }
program chess;
const
  far = 1000000000;
  down: array[1..4] of longint = (1, 0, -1, 0);
  across: array[1..4] of longint = (0, 1, 0, -1);
var
  colour: array[0..101, 0..101] of longint; { 0 blank, 1 red, 2 yellow }
  best: array[0..101, 0..101, 1..2] of longint;
  m, n, i, x, y, c: longint;

procedure walk(x, y, held, paid: longint);
var side, u, v: longint;
begin
  if paid >= best[x, y, held] then exit;
  best[x, y, held] := paid;
  for side := 1 to 4 do
  begin
    u := x + down[side];
    v := y + across[side];
    if (u < 1) or (v < 1) or (u > m) or (v > m) then continue;
    if colour[u, v] > 0 then walk(u, v, colour[u, v], paid + ord(colour[u, v] <> held))
    else if colour[x, y] > 0 then walk(u, v, held, paid + 2);
  end;
end;

begin
  assign(input, 'chess.in'); reset(input);
  assign(output, 'chess.out'); rewrite(output);
  read(m, n);
  for i := 1 to n do
  begin
    read(x, y, c);
    colour[x, y] := c + 1;
  end;
  filldword(best, sizeof(best) div 4, far);
  walk(1, 1, colour[1, 1], 0);
  c := best[m, m, 1];
  if best[m, m, 2] < c then c := best[m, m, 2];
  if c = far then writeln(-1) else writeln(c);
  close(input); close(output);
end.
