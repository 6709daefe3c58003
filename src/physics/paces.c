/* Bodies on different clocks in one space. The space is stepped by the fastest clock among the bodies that move. One
 * that runs at a share of that pace goes into the steps with that share of its velocity, and is heavier by as much, so
 * that a collision keeps the sum of the momenta that the bodies have on their own clocks. A paused one is immovable. */
#include "physics/physics.h"

void brio_body_slow_down(brio_body *body, double share) {
    cpBody *solid = &body->solid;
    body->share = share;
    body->held = (brio_held_motion){solid->v, solid->v_bias, solid->w, solid->w_bias, solid->m_inv, solid->i_inv};
    solid->v = cpvmult(solid->v, share);
    solid->w *= share;
    solid->m_inv *= share;
    solid->i_inv *= share;
    if (share > 0) return;
    solid->v_bias = cpvzero;
    solid->w_bias = 0;
}

void brio_body_speed_up(brio_body *body) {
    cpBody *solid = &body->solid;
    const brio_held_motion *held = &body->held;
    if (body->share > 0) {
        brio_solid_set_motion(solid, cpv(solid->v.x / body->share, solid->v.y / body->share), solid->w / body->share);
    } else {
        brio_solid_set_motion(solid, held->velocity, held->spin);
        solid->v_bias = held->bias;
        solid->w_bias = held->spin_bias;
    }
    solid->m_inv = held->inverse_mass;
    solid->i_inv = held->inverse_moment;
    body->share = 1;
}
