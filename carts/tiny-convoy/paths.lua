-- paths: a* search over the tiles. call it from a coroutine: it yields now
-- and then, so that a long search is spread over several frames.

local search_limit=220 -- tiles. past that, settle for the nearest reached
local tiles_a_frame=12
local searched=0

solid={water=true,rock=true,pod=true,crystal=true}

local function is_open(x,y)
 return not solid[tile_at(x,y).kind]
end

-- the frontier is kept in order, with the most promising tile last.
local function enqueue(frontier,node)
 local low,high=1,#frontier+1
 while low<high do
  local middle=(low+high)\2
  if frontier[middle].promise>=node.promise then
   low=middle+1
  else
   high=middle
  end
 end
 add(frontier,node,low)
end

-- returns the steps from one tile to another, or to as near as it can get.
-- toll(x,y), if given, is an extra cost for entering a tile.
function find_path(from,to,toll)
 local best={x=from.x,y=from.y,cost=0,left=apart(from,to)}
 local frontier,nodes={best},{[key_of(from.x,from.y)]=best}
 local near_enough=is_open(to.x,to.y) and 0 or 1.5
 for i=1,search_limit do
  local node=deli(frontier)
  while (node and node.beaten) node=deli(frontier)
  if (not node) break
  if (node.left<best.left) best=node
  if (node.left<=near_enough) break
  for dx=-1,1 do
   for dy=-1,1 do
    local x,y=node.x+dx,node.y+dy
    local key,cost=key_of(x,y),node.cost+(dx*dy==0 and 1 or 1.4)
    local rival=nodes[key]
    -- a diagonal step may not cut a corner.
    if (not rival or cost<rival.cost) and is_open(x,y) and is_open(x,node.y) and is_open(node.x,y) then
     local extra=rival and rival.extra or toll and toll(x,y) or 0
     cost+=extra
     if not rival or cost<rival.cost then
      if (rival) rival.beaten=true
      local left=span(to.x-x,to.y-y)
      nodes[key]={x=x,y=y,cost=cost,extra=extra,left=left,promise=cost+left,parent=node}
      enqueue(frontier,nodes[key])
     end
    end
   end
  end
  searched=(searched+1)%tiles_a_frame
  if (searched==0) yield()
 end
 local path={}
 while best.parent do
  add(path,{x=best.x,y=best.y},1)
  best=best.parent
 end
 return path
end
