#include "sets/build/halves.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool ct_halves_reserve(ct_halves *self, uint32_t more) {
    const size_t count = (size_t)self->count + more;
    if (!ct_make_room(&self->halves, &self->capacity, count, sizeof *self->halves))
        return false;
    if (2 * count <= (size_t)1 << self->slot_bits)
        return true;
    const unsigned bits = (unsigned)ct_last_square(count) + 2;
    uint32_t *slots = calloc((size_t)1 << bits, sizeof *slots);
    if (!slots)
        return false;
    free(self->slots);
    self->slots = slots;
    self->slot_bits = bits;
    for (uint32_t number = 0; number < self->count; number++)
        *ct_halves_slot(self, &self->halves[number]) = number + 1;
    return true;
}

CT_INLINE bool is_less(const ct_half *halves, uint32_t a, uint32_t b) {
    return ct_half_precedes(&halves[a], &halves[b], false);
}

/* A merge sort without branches. Both arrays start alike, and `result` ends sorted. */
static void sort_numbers(const ct_half *halves, uint32_t *result, uint32_t *copy, size_t count) {
    if (count < 2)
        return;
    const uint32_t *left = copy, *middle = copy + count / 2, *right = middle, *end = copy + count;
    sort_numbers(halves, copy, result, count / 2);
    sort_numbers(halves, copy + count / 2, result + count / 2, count - count / 2);
    while (left < middle && right < end) {
        const bool takes_right = is_less(halves, *right, *left);
        *result++ = takes_right ? *right : *left;
        right += takes_right;
        left += !takes_right;
    }
    memcpy(result, left < middle ? left : right,
           (size_t)(middle - left + end - right) * sizeof *result);
}

/* How many of the first `end` in the order come before `number`. It looks near the end first. */
static size_t place_of(const ct_halves *self, uint32_t number, size_t end) {
    size_t step = 1;
    for (; step <= end && is_less(self->halves, number, self->order[end - step]); step *= 2)
        end -= step;
    while (step /= 2)
        if (step <= end && is_less(self->halves, number, self->order[end - step]))
            end -= step;
    return end;
}

bool ct_halves_sort(ct_halves *self) {
    size_t fresh = self->count - self->sorted, old = self->sorted;
    if (!fresh)
        return true;
    if (!ct_make_room(&self->order, &self->order_capacity, self->count, sizeof *self->order))
        return false;
    uint32_t *numbers = malloc(fresh * sizeof *numbers);
    if (!numbers)
        return false;
    for (size_t i = 0; i < fresh; i++)
        numbers[i] = self->order[old + i] = (uint32_t)(old + i);
    sort_numbers(self->halves, numbers, self->order + old, fresh);
    while (fresh--) {
        const size_t place = place_of(self, numbers[fresh], old);
        memmove(self->order + place + fresh + 1, self->order + place,
                (old - place) * sizeof *numbers);
        self->order[place + fresh] = numbers[fresh];
        old = place;
    }
    free(numbers);
    self->sorted = self->count;
    return true;
}

void ct_halves_free(ct_halves *self) {
    free(self->halves);
    free(self->order);
    free(self->slots);
    *self = (ct_halves){0};
}
