# One typed script for each Node2D. Godot runs a parent's _process before its children's.
extends Node

const WARM_TICKS := 10


class Swing:
	extends Node2D
	var base: float
	var amplitude := 40.0
	var frequency := 0.5
	var phase: float

	func _process(delta: float) -> void:
		phase += frequency * delta
		position.y = base + amplitude * sin(TAU * phase)


class Chase:
	extends Node2D
	var target: Node2D
	var speed: float

	func _process(delta: float) -> void:
		position = position.move_toward(target.position, speed * delta)


var arguments := OS.get_cmdline_args()
var count := int(arguments[-2])
var ticks := int(arguments[-1])
var target := Node2D.new()
var tick := 0
var started := 0


func _ready() -> void:
	for index in range(1, count + 1):
		var member: Node2D = Swing.new() if index % 2 == 0 else Chase.new()
		member.position = Vector2(index * 7 % 1280, index * 13 % 720)
		if member is Swing:
			member.base = member.position.y
			member.phase = index % 100 / 100.0
		else:
			member.target = target
			member.speed = 50 + index % 100
		add_child(member)


func processor_nanoseconds() -> int:
	var file := File.new()
	file.open("/proc/self/schedstat", File.READ)
	return int(file.get_line().split(" ")[0])


func _process(delta: float) -> void:
	if tick == WARM_TICKS:
		started = processor_nanoseconds()
	elif tick == WARM_TICKS + ticks:
		print("ns_an_object=", float(processor_nanoseconds() - started) / count / ticks)
		var sum := 0.0
		for member in get_children():
			sum += member.position.x + member.position.y
		print("checksum=", sum)
		target.free()
		propagate_call("set_process", [false])
		get_tree().quit()
		return
	tick += 1
	target.position = Vector2(640, 360) + 300 * Vector2.RIGHT.rotated(tick * delta)
