# A right program that uses the standard streams.
import heapq
import sys

m, n, *numbers = map(int, sys.stdin.read().split())
colours = {(numbers[at], numbers[at + 1]): numbers[at + 2] for at in range(0, 3 * n, 3)}
queue, seen = [(0, 1, 1, colours[1, 1])], set()
while queue and queue[0][1:3] != (m, m):
    paid, x, y, held = heapq.heappop(queue)
    if (x, y, held) not in seen:
        seen.add((x, y, held))
        for u, v in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if (u, v) in colours:
                heapq.heappush(queue, (paid + (colours[u, v] != held), u, v, colours[u, v]))
            elif (x, y) in colours and 1 <= u <= m and 1 <= v <= m:
                heapq.heappush(queue, (paid + 2, u, v, held))
print(queue[0][0] if queue else -1)
