-- particles: sparks, smoke, drops and confetti.
--
--  add_particle{x=64,y=64,dy=-1,life=20,radius=2,colours={10,9,8}}
--
-- call update_particles() and draw_particles() once a frame. a particle
-- shrinks and runs through its colours as it ages. dx, dy and gravity are 0
-- unless given, and a particle with no radius is one pixel.

local particles={}

function add_particle(particle)
 particle.age,particle.dx,particle.dy=0,particle.dx or 0,particle.dy or 0
 return add(particles,particle)
end

function clear_particles()
 particles={}
end

function update_particles()
 local alive={}
 for particle in all(particles) do
  particle.dy+=particle.gravity or 0
  particle.x+=particle.dx
  particle.y+=particle.dy
  particle.age+=1
  if (particle.age<particle.life) add(alive,particle)
 end
 particles=alive
end

function draw_particles()
 for particle in all(particles) do
  local spent,colours=particle.age/particle.life,particle.colours
  local radius=(particle.radius or 0)*(1-spent/2)
  circfill(particle.x,particle.y,radius,colours[flr(spent*#colours)+1])
 end
end
